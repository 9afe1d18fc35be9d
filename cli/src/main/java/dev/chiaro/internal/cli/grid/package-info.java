/**
 * Shades a rectangle of points on many threads, for {@code testshade} and {@code chiaro shade}: the
 * globals of each point, the scene that shaders see, and the pictures that come out.
 */
@NullMarked
package dev.chiaro.internal.cli.grid;

import org.jspecify.annotations.NullMarked;
