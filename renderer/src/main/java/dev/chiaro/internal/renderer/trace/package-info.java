/**
 * The schedule of light transport. Each thread takes a {@link
 * dev.chiaro.internal.renderer.trace.Wavefront} of paths through the kernels, one bounce at a time.
 */
@NullMarked
package dev.chiaro.internal.renderer.trace;

import org.jspecify.annotations.NullMarked;
