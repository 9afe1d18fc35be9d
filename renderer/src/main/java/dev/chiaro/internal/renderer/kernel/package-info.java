/**
 * The tracer's kernels, which are written in OSL under {@code src/main/osl}: how the build compiles
 * them, how their memory is laid out, and how a thread runs them.
 */
@NullMarked
package dev.chiaro.internal.renderer.kernel;

import org.jspecify.annotations.NullMarked;
