package dev.chiaro.internal.renderer.bsdf;

import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.renderer.math.Frame;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;

/** The diffuse term of Burley's model for Disney (2012). It does not keep energy exactly. */
record Burley(Vec3 normal, Vec3 view, Rgb albedo, float sigma) implements BsdfLobe {
  @Override
  public Response evaluate(Vec3 light) {
    float cosLight = normal.dot(light);
    // 1 + view . light is twice the squared cosine between the light and the half vector.
    float grazing = sigma * (1 + view.dot(light)) - 0.5f;
    float gain = edge(cosLight, grazing) * edge(normal.dot(view), grazing);
    return Response.diffuse(albedo.times(gain), cosLight);
  }

  private static float edge(float cosine, float grazing) {
    return 1 + grazing * Scalars.pow(Scalars.saturate(1 - cosine), 5);
  }

  @Override
  public Vec3 sample(float u, float v, float w) {
    return Frame.around(normal).toWorld(Directions.cosineWeighted(u, v));
  }
}
