package dev.chiaro.internal.renderer.bsdf;

import static dev.chiaro.internal.renderer.math.Scalars.root;
import static dev.chiaro.internal.renderer.math.Scalars.square;

import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;

/**
 * The albedo of a family of lobes over the viewer's cosine, a roughness and one more parameter,
 * each from 0 to 1. A cell is integrated when first needed. Threads may race to fill one, since all
 * get the same value.
 */
final class AlbedoTable {
  private static final int COSINES = 24;
  private static final int ROUGHNESSES = 16;

  /** Two Fibonacci numbers, which make an even lattice. */
  private static final int SAMPLES = 610;

  private static final int STRIDE = 377;

  /** Makes a member of the family, around the z axis. */
  @FunctionalInterface
  interface Family {
    BsdfLobe member(Vec3 view, float roughness, float parameter);
  }

  private final Family family;
  private final int parameters;

  /** Zero where not yet known. */
  private final float[] cells;

  /** A table that has this many steps of the third parameter. */
  AlbedoTable(int parameters, Family family) {
    this.family = family;
    this.parameters = parameters;
    cells = new float[COSINES * ROUGHNESSES * parameters];
  }

  float at(float cosine, float roughness, float parameter) {
    // Albedo changes fastest at grazing angles, so the cosines are closer there.
    float x = Scalars.saturate(root(cosine)) * (COSINES - 1);
    float y = Scalars.saturate(roughness) * (ROUGHNESSES - 1);
    float z = Scalars.saturate(parameter) * (parameters - 1);
    int layer = (int) z;
    float near = inLayer(x, y, layer);
    return z == layer ? near : mix(near, inLayer(x, y, layer + 1), z - layer);
  }

  private float inLayer(float x, float y, int layer) {
    int column = Math.min((int) x, COSINES - 2);
    int row = Math.min((int) y, ROUGHNESSES - 2);
    int first = (layer * ROUGHNESSES + row) * COSINES + column;
    return mix(
        mix(cell(first), cell(first + 1), x - column),
        mix(cell(first + COSINES), cell(first + COSINES + 1), x - column),
        y - row);
  }

  private static float mix(float from, float to, float share) {
    return from + share * (to - from);
  }

  private float cell(int index) {
    float albedo = cells[index];
    if (albedo == 0) {
      albedo = Math.max(integrate(index), Float.MIN_NORMAL);
      cells[index] = albedo;
    }
    return albedo;
  }

  private float integrate(int index) {
    float cosine = Math.max(square(index % COSINES / (COSINES - 1f)), 1e-3f);
    int row = index / COSINES % ROUGHNESSES;
    int layer = index / COSINES / ROUGHNESSES;
    BsdfLobe lobe =
        family.member(
            Directions.at(cosine, 0),
            row / (ROUGHNESSES - 1f),
            layer / Math.max(parameters - 1f, 1));
    double sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
      float u = (i * STRIDE % SAMPLES + 0.5f) / SAMPLES;
      Vec3 light = lobe.sample(u, (i + 0.5f) / SAMPLES, i * 0.41421357f % 1);
      Response response = light == null ? Response.NONE : lobe.evaluate(light);
      sum += response.density() > 0 ? response.value().red() / response.density() : 0;
    }
    return (float) (sum / SAMPLES);
  }
}
