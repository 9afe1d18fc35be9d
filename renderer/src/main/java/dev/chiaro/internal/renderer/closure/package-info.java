/** Brings the closures of shaded sites into columns, and tells the kernels what to do with them. */
@NullMarked
package dev.chiaro.internal.renderer.closure;

import org.jspecify.annotations.NullMarked;
