/**
 * The renderer's side of the embedding API: it shades sites in batches, and answers what shaders
 * ask. A renderer's author should start at {@link dev.chiaro.internal.renderer.shading.Shading}.
 */
@NullMarked
package dev.chiaro.internal.renderer.shading;

import org.jspecify.annotations.NullMarked;
