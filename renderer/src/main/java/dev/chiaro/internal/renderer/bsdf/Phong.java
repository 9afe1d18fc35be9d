package dev.chiaro.internal.renderer.bsdf;

import static dev.chiaro.internal.renderer.math.Scalars.PI;

import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.renderer.math.Frame;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;

/** A power of the cosine around the mirror direction (Lafortune and Willems, 1994). */
record Phong(Vec3 normal, Vec3 mirror, float exponent) implements BsdfLobe {
  @Override
  public Response evaluate(Vec3 light) {
    float cosine = normal.dot(light);
    float aligned = mirror.dot(light);
    if (!(cosine > 0 && aligned > 0)) {
      return Response.NONE;
    }
    float peak = Scalars.pow(Math.min(aligned, 1), exponent) / (2 * PI);
    return new Response(Rgb.grey((exponent + 2) * peak * cosine), (exponent + 1) * peak);
  }

  @Override
  public Vec3 sample(float u, float v, float w) {
    return Frame.around(mirror).toWorld(Directions.at(Scalars.pow(1 - v, roughness()), u));
  }

  @Override
  public Rgb albedo() {
    return Rgb.WHITE;
  }

  @Override
  public float roughness() {
    return 1 / (exponent + 1);
  }
}
