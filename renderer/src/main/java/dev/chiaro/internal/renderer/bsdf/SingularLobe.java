package dev.chiaro.internal.renderer.bsdf;

import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Vec3;

/** Takes light from exactly one direction, as a mirror does. Only sampling can find it. */
record SingularLobe(Vec3 direction, Rgb albedo, Rgb cover) implements BsdfLobe {
  static SingularLobe straight(Vec3 view, Rgb tint) {
    return new SingularLobe(view.negated(), tint, Rgb.WHITE);
  }

  /** An index of 0 reflects everything. */
  static SingularLobe reflection(Vec3 normal, Vec3 view, float eta) {
    float cosine = normal.dot(view);
    Rgb share = Rgb.grey(Fresnel.dielectric(Math.abs(cosine), eta));
    return new SingularLobe(view.reflected(normal), cosine > 0 ? share : Rgb.BLACK, share);
  }

  /** {@code eta} is the index behind the normal over that in front of it. */
  static SingularLobe refraction(Vec3 normal, Vec3 view, float eta) {
    float cosine = normal.dot(view);
    if (cosine < 0 && eta > 0) {
      return refraction(normal.negated(), view, 1 / eta);
    }
    Rgb share = Rgb.grey(1 - Fresnel.dielectric(cosine, eta));
    return new SingularLobe(Fresnel.refracted(view, normal, eta), share, Rgb.WHITE);
  }

  @Override
  public Response evaluate(Vec3 light) {
    return Response.NONE;
  }

  @Override
  public Vec3 sample(float u, float v, float w) {
    return direction;
  }

  @Override
  public float roughness() {
    return 0;
  }
}
