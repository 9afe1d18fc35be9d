package dev.chiaro.internal.testsuite;

import dev.chiaro.Global;
import dev.chiaro.PointArray;
import dev.chiaro.RendererServices;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;

/** The arrays of a square of points, for benchmarks that shade through the embedding API. */
final class Patch {
  final int points;
  private final float[] u;
  private final float[] v;
  private final PointArray colors;

  Patch(int side) {
    points = side * side;
    u = new float[points];
    v = new float[points];
    for (int point = 0; point < points; point++) {
      int row = point / side;
      u[point] = (point % side + 0.5f) / side;
      v[point] = (row + 0.5f) / side;
    }
    colors = PointArray.of(new float[points], new float[points], new float[points]);
  }

  /** A context that shades these points into a layer's {@code Cout}. */
  ShadingContext bind(ShaderGroup group, String layer) {
    return bind(group.newContext(new RendererServices() {}), layer);
  }

  /** The same for the group that a context uses. */
  ShadingContext bind(ShadingContext context, String layer) {
    return context
        .input(Global.U, PointArray.of(u))
        .input(Global.V, PointArray.of(v))
        .input(Global.P, PointArray.of(u, v, new float[points]))
        .output(layer, "Cout", colors);
  }
}
