/** Triangles, and finding them with rays. */
@NullMarked
package dev.chiaro.internal.renderer.geometry;

import org.jspecify.annotations.NullMarked;
