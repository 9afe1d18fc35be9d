package dev.chiaro.internal.renderer.bsdf;

import static dev.chiaro.internal.renderer.math.Scalars.PI;
import static dev.chiaro.internal.renderer.math.Scalars.root;
import static dev.chiaro.internal.renderer.math.Scalars.square;

import dev.chiaro.internal.renderer.math.Frame;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;

/**
 * Ward's anisotropic highlight (1992), with the density that Walter worked out for it (2005).
 *
 * @param view in the frame
 */
record Ward(Frame frame, Vec3 view, float alphaX, float alphaY) implements BsdfLobe {
  @Override
  public Response evaluate(Vec3 worldLight) {
    Vec3 light = frame.toLocal(worldLight);
    if (!(light.z() > 0)) {
      return Response.NONE;
    }
    Vec3 half = view.plus(light).normalized();
    float slope = (square(half.x() / alphaX) + square(half.y() / alphaY)) / square(half.z());
    float bell = Scalars.exp(-slope) / (4 * PI * alphaX * alphaY);
    return new Response(
        Rgb.grey(bell * root(light.z() / view.z())),
        bell / (half.dot(view) * square(half.z()) * half.z()));
  }

  @Override
  public Vec3 sample(float u, float v, float w) {
    float slope = root((float) -StrictMath.log(1 - v));
    Vec3 half =
        new Vec3(alphaX * slope * Scalars.cosTurns(u), alphaY * slope * Scalars.sinTurns(u), 1);
    return frame.toWorld(view.reflected(half.normalized()));
  }

  @Override
  public Rgb albedo() {
    return Rgb.WHITE;
  }

  @Override
  public float roughness() {
    return Math.max(alphaX, alphaY);
  }
}
