/**
 * The renderer's side of the embedding API: it sorts hits by material, fills in their globals,
 * shades them in batches and answers what shaders ask. A renderer's author should start at {@link
 * dev.chiaro.internal.renderer.shading.Shading}.
 */
@NullMarked
package dev.chiaro.internal.renderer.shading;

import org.jspecify.annotations.NullMarked;
