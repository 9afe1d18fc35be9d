package dev.chiaro.internal.renderer.bsdf;

import static dev.chiaro.internal.renderer.math.Scalars.PI;
import static dev.chiaro.internal.renderer.math.Scalars.root;
import static dev.chiaro.internal.renderer.math.Scalars.square;

import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.renderer.math.Frame;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;

/**
 * Sheen from upright fibres: the distribution of Conty Estevez and Kulla (2017), with the
 * visibility term of Neubelt and Pettineo (2013).
 */
record FibreSheen(Vec3 normal, Vec3 view, Rgb tint, float roughness) implements BsdfLobe {
  private static final float MIN_ROUGHNESS = 0.06f;
  private static final AlbedoTable ALBEDO =
      new AlbedoTable(
          1, (view, step, _) -> new FibreSheen(Vec3.Z, view, Rgb.WHITE, roughnessAt(step)));

  /** Albedo changes fastest at low roughness, so the table's steps are closer there. */
  private static float roughnessAt(float step) {
    return MIN_ROUGHNESS + square(step) * (1 - MIN_ROUGHNESS);
  }

  @Override
  public Response evaluate(Vec3 light) {
    float cosLight = normal.dot(light);
    if (!(cosLight > 0)) {
      return Response.NONE;
    }
    float cosView = normal.dot(view);
    float sine = root(1 - square(normal.dot(view.plus(light).normalized())));
    float exponent = 1 / Math.max(roughness, MIN_ROUGHNESS);
    float fibres = (2 + exponent) * Scalars.pow(sine, exponent) / (2 * PI);
    float visible = 0.25f / (cosLight + cosView - cosLight * cosView);
    return new Response(tint.times(fibres * visible * cosLight), 1 / (2 * PI));
  }

  @Override
  public Vec3 sample(float u, float v, float w) {
    return Frame.around(normal).toWorld(Directions.at(1 - v, u));
  }

  @Override
  public Rgb albedo() {
    float step = root((roughness - MIN_ROUGHNESS) / (1 - MIN_ROUGHNESS));
    return tint.times(ALBEDO.at(normal.dot(view), step, 0));
  }

  @Override
  public Rgb cover() {
    return Rgb.grey(albedo().max());
  }
}
