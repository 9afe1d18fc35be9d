/** The compiler's entry points: OSL source to a master, and the built-in library to many. */
@NullMarked
package dev.chiaro.internal.frontend.compile;

import org.jspecify.annotations.NullMarked;
