/**
 * Vectors for building scenes. The renderer uses only IEEE arithmetic and {@link StrictMath}, so
 * that machines which share a frame compute the same bits.
 */
@NullMarked
package dev.chiaro.internal.renderer.math;

import org.jspecify.annotations.NullMarked;
