/**
 * Light transport. Each thread runs a {@link dev.chiaro.internal.renderer.trace.Wavefront} of
 * paths, and an integrator decides what becomes of each at its next hit.
 */
@NullMarked
package dev.chiaro.internal.renderer.trace;

import org.jspecify.annotations.NullMarked;
