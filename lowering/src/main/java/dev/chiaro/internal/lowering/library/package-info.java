/** Compiles the built-in library from OSL to IR text, which the build does once. */
@NullMarked
package dev.chiaro.internal.lowering.library;

import org.jspecify.annotations.NullMarked;
