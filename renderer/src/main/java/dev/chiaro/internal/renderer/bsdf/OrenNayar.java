package dev.chiaro.internal.renderer.bsdf;

import static dev.chiaro.internal.renderer.math.Scalars.PI;
import static dev.chiaro.internal.renderer.math.Scalars.square;

import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.renderer.math.Frame;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;

/**
 * Rough diffuse reflection: the qualitative model of Oren and Nayar (1994), or if {@code
 * keepsEnergy} the one of Portsmouth, Kutz and Hill (2024), which adds multiple scattering to
 * Fujii's.
 */
record OrenNayar(Vec3 normal, Vec3 view, Rgb albedo, float sigma, boolean keepsEnergy)
    implements BsdfLobe {
  private static final float FUJII_SCALE = 0.5f - 2 / (3 * PI);
  private static final float FUJII_MEAN = 2 / 3f - 28 / (15 * PI);

  @Override
  public Response evaluate(Vec3 light) {
    float cosLight = normal.dot(light);
    if (!(cosLight > 0)) {
      return Response.NONE;
    }
    float cosView = normal.dot(view);
    float flat = view.dot(light) - cosLight * cosView;
    float backwards = flat > 0 ? flat / Math.max(cosLight, cosView) : flat;
    if (!keepsEnergy) {
      float variance = square(sigma);
      float even = 1 - 0.5f * variance / (variance + 0.33f);
      float retro = 0.45f * variance / (variance + 0.09f) * Math.max(backwards, 0);
      return Response.diffuse(albedo.times(even + retro), cosLight);
    }
    float scale = 1 / (1 + FUJII_SCALE * sigma);
    float meanLoss = Math.max(1 - scale * (1 + FUJII_MEAN * sigma), 1e-7f);
    float returned = loss(cosView, scale) * loss(cosLight, scale) / meanLoss;
    Rgb repeated = albedo.map(a -> a * a * (1 - meanLoss) / (1 - a * meanLoss));
    return Response.diffuse(
        albedo.times(scale * (1 + sigma * backwards)).plus(repeated.times(returned)), cosLight);
  }

  /** What single scattering loses of the light from one direction. */
  private float loss(float cosine, float scale) {
    double cos = Scalars.clamp(cosine, 1e-4f, 1);
    double sin = Math.sqrt(1 - cos * cos);
    double gain =
        sin * (StrictMath.acos(cos) - sin * cos) + 2 * sin * ((1 - sin * sin * sin) / cos - 1) / 3;
    return Scalars.saturate(1 - scale * (1 + sigma * (float) gain / PI));
  }

  @Override
  public Vec3 sample(float u, float v, float w) {
    return Frame.around(normal).toWorld(Directions.cosineWeighted(u, v));
  }
}
