package dev.chiaro.internal.renderer.bsdf;

import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The weighted lobes of one point. A direction is drawn from one of them, and weighed against all
 * by the balance heuristic. One object serves point after point.
 */
public final class Bsdf {
  /**
   * A direction in which a path goes on.
   *
   * @param weight the factor of the path's throughput
   * @param density for each steradian; infinite if no other way of sampling could find it
   * @param roughness that of the lobe which was drawn from
   */
  public record Bounce(Vec3 direction, Rgb weight, float density, float roughness) {}

  private BsdfLobe[] lobes = new BsdfLobe[8];
  private Rgb[] weights = new Rgb[8];
  private float[] chances = new float[8];
  private int count;

  void clear() {
    count = 0;
  }

  void add(BsdfLobe lobe, Rgb weight) {
    if (count == lobes.length) {
      lobes = Arrays.copyOf(lobes, 2 * count);
      weights = Arrays.copyOf(weights, 2 * count);
      chances = Arrays.copyOf(chances, 2 * count);
    }
    lobes[count] = lobe;
    weights[count++] = weight;
  }

  /** About how much of the light it scatters. */
  public Rgb albedo() {
    Rgb sum = Rgb.BLACK;
    for (int i = 0; i < count; i++) {
      sum = sum.plus(weights[i].times(lobes[i].albedo()));
    }
    return sum;
  }

  /**
   * Decides how often to draw from each lobe, for a path with this throughput.
   *
   * @return whether any lobe is worth it
   */
  public boolean prepare(Rgb throughput) {
    float total = 0;
    for (int i = 0; i < count; i++) {
      float worth = weights[i].times(lobes[i].albedo()).times(throughput).max();
      chances[i] = worth > 0 && Float.isFinite(worth) ? worth : 0;
      total += chances[i];
    }
    for (int i = 0; i < count && total > 0; i++) {
      chances[i] /= total;
    }
    return total > 0;
  }

  public Response evaluate(Vec3 light) {
    float red = 0;
    float green = 0;
    float blue = 0;
    float density = 0;
    for (int i = 0; i < count; i++) {
      Response response = lobes[i].evaluate(light);
      if (response.density() > 0) {
        red += weights[i].red() * response.value().red();
        green += weights[i].green() * response.value().green();
        blue += weights[i].blue() * response.value().blue();
        density += chances[i] * response.density();
      }
    }
    return new Response(new Rgb(red, green, blue), density);
  }

  /** Draws a direction from three uniform numbers, or null if the path ends here. */
  public @Nullable Bounce sample(float u, float v, float w) {
    int drawn = 0;
    while (drawn < count && u >= chances[drawn]) {
      u -= chances[drawn++];
    }
    if (drawn == count) {
      return null;
    }
    BsdfLobe lobe = lobes[drawn];
    Vec3 light = lobe.sample(Math.min(u / chances[drawn], Scalars.BELOW_ONE), v, w);
    if (light == null) {
      return null;
    }
    if (lobe instanceof SingularLobe) {
      Rgb weight = weights[drawn].times(lobe.albedo()).times(1 / chances[drawn]);
      return new Bounce(light, weight, Float.POSITIVE_INFINITY, 0);
    }
    Response all = evaluate(light);
    return all.density() > 0
        ? new Bounce(light, all.value().times(1 / all.density()), all.density(), lobe.roughness())
        : null;
  }
}
