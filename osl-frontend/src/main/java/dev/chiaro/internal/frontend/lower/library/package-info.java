/** Compiles the built-in library from OSL to IR text, which the build does once. */
@NullMarked
package dev.chiaro.internal.frontend.lower.library;

import org.jspecify.annotations.NullMarked;
