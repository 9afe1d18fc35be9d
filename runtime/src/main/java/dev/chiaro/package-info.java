/**
 * Chiaro's embedding API. A program written against this package keeps working in every later
 * release; the packages below {@code dev.chiaro.internal} may change at any time.
 *
 * <p>An {@link dev.chiaro.OslCompiler} makes {@link dev.chiaro.Shader}s. A {@link
 * dev.chiaro.ShadingSystem} joins them into {@link dev.chiaro.ShaderGroup}s, which all threads
 * share. Each thread shades through a {@link dev.chiaro.ShadingContext} of its own, which reads and
 * writes the host's arrays and asks the host's {@link dev.chiaro.RendererServices} for the rest.
 *
 * <p>A mistake in a shader, a group or a file is a {@link dev.chiaro.ShaderException}. A mistake in
 * the host's own code is an {@link IllegalArgumentException} or the like. Later releases may add
 * constants to any enum.
 */
@NullMarked
package dev.chiaro;

import org.jspecify.annotations.NullMarked;
