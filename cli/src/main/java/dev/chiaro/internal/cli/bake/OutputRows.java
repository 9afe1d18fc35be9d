package dev.chiaro.internal.cli.bake;

import dev.chiaro.LayerParameter;
import dev.chiaro.PointArray;
import dev.chiaro.ShadingContext;
import dev.chiaro.internal.renderer.math.Vec3;
import java.util.Arrays;
import java.util.List;

/** One output over a band. Threads may add to it at once, as long as their pixels differ. */
final class OutputRows {
  /** The weight of a colour whose alpha is zero, so that a clear pixel still has one. */
  private static final float LEAST_WEIGHT = 1e-8f;

  private final BakedOutput output;
  private final float[][] planes;

  /** With supersampling, how many samples each pixel has, and their weight; else empty. */
  private final float[] counts;

  private final float[] weights;

  OutputRows(BakedOutput output, int pixels, boolean averages) {
    this.output = output;
    planes = new float[output.channels()][pixels];
    counts = new float[averages ? pixels : 0];
    weights = new float[counts.length];
  }

  /** Has a context write the output's floats here, with a point for each pixel. */
  void bind(ShadingContext context) {
    int first = 0;
    for (LayerParameter parameter : output.parameters()) {
      int end = first + parameter.type().components();
      context.output(parameter, PointArray.of(Arrays.copyOfRange(planes, first, end)));
      first = end;
    }
  }

  void clear() {
    for (float[] plane : planes) {
      Arrays.fill(plane, 0);
    }
    Arrays.fill(counts, 0);
    Arrays.fill(weights, 0);
  }

  /** Takes a batch's values, with a plane for each of the output's channels. */
  void add(Samples samples, float[][] values, boolean vRunsUp) {
    float[][] stored = values;
    if (output.kind() == BakedOutput.Kind.TANGENT) {
      stored = values.clone();
      Arrays.setAll(stored, channel -> channel < 3 ? new float[samples.count] : values[channel]);
      for (int point = 0; point < samples.count; point++) {
        Samples.set(
            stored, point, inTangentSpace(Samples.get(values, point), samples, point, vRunsUp));
      }
    }
    if (counts.length == 0) {
      for (int channel = 0; channel < planes.length; channel++) {
        scatter(stored[channel], samples, planes[channel]);
      }
      return;
    }
    int components = output.components();
    boolean weighs = output.kind() == BakedOutput.Kind.COLOR && planes.length > components;
    for (int point = 0; point < samples.count; point++) {
      int pixel = samples.pixels[point];
      float weight = weighs ? Math.max(stored[components][point], LEAST_WEIGHT) : 1;
      for (int channel = 0; channel < planes.length; channel++) {
        planes[channel][pixel] += (channel < components ? weight : 1) * stored[channel][point];
      }
      weights[pixel] += weight;
      counts[pixel]++;
    }
  }

  private static void scatter(float[] values, Samples samples, float[] plane) {
    for (int point = 0; point < samples.count; point++) {
      plane[samples.pixels[point]] = values[point];
    }
  }

  /**
   * x runs along u, and y towards the top of the map. z is stored less one, so that zero is flat.
   */
  private static Vec3 inTangentSpace(Vec3 direction, Samples samples, int point, boolean vRunsUp) {
    Vec3 z = Samples.get(samples.normal, point);
    Vec3 alongU = Samples.get(samples.alongU, point);
    Vec3 x = alongU.plus(z, -z.dot(alongU)).normalized();
    Vec3 y = z.cross(x);
    float sign = (y.dot(Samples.get(samples.alongV, point)) >= 0) == vRunsUp ? 1 : -1;
    Vec3 unit = direction.normalized();
    return new Vec3(unit.dot(x), sign * unit.dot(y), unit.dot(z) - 1);
  }

  /** Ends the band, and gives its live planes. A pixel without a sample is zero, or flat. */
  List<float[]> finish() {
    for (int channel = 0; channel < planes.length; channel++) {
      float[] plane = planes[channel];
      boolean isAlpha = channel == output.components();
      float[] divisors = isAlpha ? counts : weights;
      for (int pixel = 0; pixel < divisors.length; pixel++) {
        plane[pixel] /= divisors[pixel] == 0 ? 1 : divisors[pixel];
      }
      boolean isTangent = output.kind() == BakedOutput.Kind.TANGENT;
      if (!isAlpha && (isTangent || output.kind() == BakedOutput.Kind.SIGNED)) {
        float middle = isTangent && channel == 2 ? 1 : 0.5f;
        for (int pixel = 0; pixel < plane.length; pixel++) {
          plane[pixel] = middle + 0.5f * plane[pixel];
        }
      }
    }
    return List.of(planes);
  }
}
