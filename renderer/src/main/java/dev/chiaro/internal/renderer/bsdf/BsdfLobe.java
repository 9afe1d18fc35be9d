package dev.chiaro.internal.renderer.bsdf;

import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Vec3;
import org.jspecify.annotations.Nullable;

/** One way in which a point scatters light towards a viewer who is already fixed. */
sealed interface BsdfLobe
    permits Lambert,
        OrenNayar,
        Burley,
        Phong,
        Ward,
        SingularLobe,
        Microfacet,
        FibreSheen,
        LayerSheen {
  /** What it does with light from a unit direction. */
  Response evaluate(Vec3 light);

  /** Draws a direction of light from three uniform numbers, or null if the draw is lost. */
  @Nullable Vec3 sample(float u, float v, float w);

  /** About how much of the light it scatters. */
  Rgb albedo();

  /** How much it blurs a ray, from 0 for a mirror to 1 for chalk. */
  default float roughness() {
    return 1;
  }

  /** How much light it keeps from what lies under it in a {@code layer}. */
  default Rgb cover() {
    return Rgb.WHITE;
  }
}
