package dev.chiaro.internal.renderer.bsdf;

import static dev.chiaro.internal.renderer.math.Scalars.square;

import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.renderer.math.Frame;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;

/**
 * An even volume that absorbs light, and scatters it as Henyey and Greenstein (1941) describe.
 *
 * @param extinction the light that is absorbed or scattered in a unit of length
 * @param scattering the part of that which is scattered
 * @param forward the mean cosine of the angle of scattering
 */
public record Medium(Rgb extinction, Rgb scattering, float forward) {
  private static final float DENSEST = 1e8f;
  private static final float FARTHEST = 1e20f;

  /**
   * How far a ray gets.
   *
   * @param distance to where it is scattered, or infinite if it reaches its end
   * @param weight the factor of its throughput
   */
  public record Flight(float distance, Rgb weight) {}

  static Medium of(Rgb extinction, Rgb albedo, float forward) {
    Rgb held = extinction.map(x -> Scalars.clamp(x, 0, DENSEST));
    return new Medium(held, held.times(albedo.saturated()), Scalars.clamp(forward, -0.99f, 0.99f));
  }

  /** What is left of light that goes straight on for a distance. */
  public Rgb transmittance(float distance) {
    return decay(extinction, distance);
  }

  /** Draws a flight of at most some length, by the scattering of a channel that {@code v} picks. */
  public Flight fly(float length, float u, float v) {
    float rate =
        v < 1 / 3f ? scattering.red() : v < 2 / 3f ? scattering.green() : scattering.blue();
    float distance = (float) -StrictMath.log(1 - u) / rate;
    if (distance < Math.min(length, FARTHEST)) {
      float density = scattering.times(decay(scattering, distance)).mean();
      return new Flight(distance, scattering.times(transmittance(distance)).times(1 / density));
    }
    float chance = decay(scattering, length).mean();
    return new Flight(Float.POSITIVE_INFINITY, transmittance(length).times(1 / chance));
  }

  /** Draws the direction in which a scattered ray goes on. */
  public Vec3 scatter(Vec3 direction, float u, float v) {
    float g = forward;
    float cosine =
        Math.abs(g) < 1e-3f
            ? 1 - 2 * v
            : (1 + g * g - square((1 - g * g) / (1 + g - 2 * g * v))) / (2 * g);
    return Frame.around(direction).toWorld(Directions.at(Scalars.clamp(cosine, -1, 1), u));
  }

  private static Rgb decay(Rgb rates, float distance) {
    return rates.map(rate -> Scalars.exp(-rate * Math.min(distance, FARTHEST)));
  }
}
