package dev.chiaro.internal.renderer.bsdf;

import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;

/**
 * What a surface does with light from one direction.
 *
 * @param value the BSDF times the cosine of that direction
 * @param density how likely sampling is to draw it, for each steradian
 */
public record Response(Rgb value, float density) {
  static final Response NONE = new Response(Rgb.BLACK, 0);

  /** That of a lobe with cosine-weighted samples, whose BSDF is {@code tint} over pi. */
  static Response diffuse(Rgb tint, float cosine) {
    float density = cosine / Scalars.PI;
    return cosine > 0 ? new Response(tint.times(density), density) : NONE;
  }
}
