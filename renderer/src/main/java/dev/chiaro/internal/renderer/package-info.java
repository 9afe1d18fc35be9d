/**
 * A wavefront path tracer that knows Chiaro only by its public API, as any other renderer would.
 * {@link dev.chiaro.internal.renderer.Renderer} draws a scene, and {@link
 * dev.chiaro.internal.renderer.MaterialBall} makes the scene that shows one material.
 */
@NullMarked
package dev.chiaro.internal.renderer;

import org.jspecify.annotations.NullMarked;
