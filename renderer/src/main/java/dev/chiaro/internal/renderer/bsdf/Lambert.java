package dev.chiaro.internal.renderer.bsdf;

import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.renderer.math.Frame;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Vec3;

/** Scatters evenly on the side of its normal, wherever the viewer is. */
record Lambert(Vec3 normal, Rgb albedo) implements BsdfLobe {
  @Override
  public Response evaluate(Vec3 light) {
    return Response.diffuse(albedo, normal.dot(light));
  }

  @Override
  public Vec3 sample(float u, float v, float w) {
    return Frame.around(normal).toWorld(Directions.cosineWeighted(u, v));
  }
}
