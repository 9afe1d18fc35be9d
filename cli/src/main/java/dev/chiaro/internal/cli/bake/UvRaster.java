package dev.chiaro.internal.cli.bake;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds the point of a mesh under each sample of a band. A sample within the padding of an island
 * takes the nearest point of its edge, so padding needs no other band.
 */
final class UvRaster {
  static final int NOTHING = -1;

  /** Samples on an edge must fall into one of its triangles, however the numbers round. */
  private static final double SLACK = 1e-7;

  /** A sample with all weights above this does not merely touch its triangle. */
  private static final double WELL_INSIDE = 1e-2;

  private final int[] triangles;
  private final double[] corners;
  private final int padding;

  /** The corners, counted over all triangles, whose edge to the next lies on an island's border. */
  private final int[] borders;

  private int[] found = {};
  private float[] seconds = {};
  private float[] thirds = {};

  /** The square of the distance to the point that was found. */
  private float[] distances = {};

  private int width;
  private int rows;

  /** Where the band's first sample lies, in pixels. */
  private double left;

  private double top;
  private boolean overlaps;

  /** {@code corners} has the x and y of each triangle's three, in pixels. */
  UvRaster(int[] triangles, double[] corners, int padding) {
    this.triangles = triangles;
    this.corners = corners;
    this.padding = padding;
    long[] edges =
        IntStream.range(0, 3 * triangles.length)
            .mapToLong(corner -> key(corner, false))
            .sorted()
            .toArray();
    borders =
        IntStream.range(0, edges.length)
            .filter(corner -> Arrays.binarySearch(edges, key(corner, true)) < 0)
            .toArray();
  }

  /**
   * A hash of an edge, directed so that its triangle lies on the left. An edge is within an island
   * if another runs the other way.
   */
  private long key(int corner, boolean reversed) {
    boolean forwards = (twiceArea(corner / 3) > 0) != reversed;
    long hash = 0;
    for (int end : new int[] {forwards ? corner : next(corner), forwards ? next(corner) : corner}) {
      for (int axis = 0; axis < 2; axis++) {
        hash =
            Long.rotateLeft(
                    (hash ^ Double.doubleToLongBits(corners[2 * end + axis] + 0.0))
                        * 0x9e3779b97f4a7c15L,
                    31)
                * 0xbf58476d1ce4e5b9L;
      }
    }
    return hash;
  }

  private static int next(int corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
  }

  private double x(int corner) {
    return corners[2 * corner] - left;
  }

  private double y(int corner) {
    return corners[2 * corner + 1] - top;
  }

  private double twiceArea(int index) {
    int a = 3 * index;
    return (x(a + 1) - x(a)) * (y(a + 2) - y(a)) - (y(a + 1) - y(a)) * (x(a + 2) - x(a));
  }

  void draw(Surface.Pass pass) {
    width = pass.band().width();
    rows = pass.band().rows();
    left = pass.x();
    top = (double) pass.band().firstRow() + pass.y();
    if (found.length < width * rows) {
      found = new int[width * rows];
      seconds = new float[found.length];
      thirds = new float[found.length];
      distances = new float[found.length];
    }
    Arrays.fill(found, NOTHING);
    Arrays.fill(distances, Math.nextUp((float) padding * padding));
    for (int index = 0; index < triangles.length; index++) {
      fill(index);
    }
    for (int i = 0; i < borders.length && padding > 0; i++) {
      pad(borders[i]);
    }
  }

  private void fill(int index) {
    int a = 3 * index;
    int firstRow = from(Math.min(y(a), Math.min(y(a + 1), y(a + 2))) - SLACK);
    int lastRow = to(Math.max(y(a), Math.max(y(a + 1), y(a + 2))) + SLACK, rows);
    if (firstRow > lastRow) {
      return;
    }
    double scale = 1 / twiceArea(index);
    // Each corner's weight is linear along a row: start + slope * x.
    double[] slopes = {0, (y(a + 2) - y(a)) * scale, (y(a) - y(a + 1)) * scale};
    slopes[0] = -slopes[1] - slopes[2];
    double[] starts = new double[3];
    for (int row = firstRow; row <= lastRow; row++) {
      starts[1] = (x(a) - x(a + 2)) * scale * (row - y(a)) - slopes[1] * x(a);
      starts[2] = (x(a + 1) - x(a)) * scale * (row - y(a)) - slopes[2] * x(a);
      starts[0] = 1 - starts[1] - starts[2];
      double least = 0;
      double most = width;
      for (int i = 0; i < 3; i++) {
        double zero = -(starts[i] + SLACK) / slopes[i];
        least = slopes[i] > 0 ? Math.max(least, zero) : least;
        most = slopes[i] < 0 ? Math.min(most, zero) : most;
      }
      for (int x = from(least), last = to(most, width); x <= last; x++) {
        double second = starts[1] + slopes[1] * x;
        double third = starts[2] + slopes[2] * x;
        if (found[row * width + x] == NOTHING) {
          set(row * width + x, index, second, third, 0);
        } else {
          overlaps |= Math.min(1 - second - third, Math.min(second, third)) > WELL_INSIDE;
        }
      }
    }
  }

  private void pad(int corner) {
    int end = next(corner);
    double across = x(end) - x(corner);
    double down = y(end) - y(corner);
    int lastRow = to(Math.max(y(corner), y(end)) + padding, rows);
    for (int row = from(Math.min(y(corner), y(end)) - padding); row <= lastRow; row++) {
      // Only the stretch of the edge that lies within the padding of this row matters.
      double start = down == 0 ? 0 : across * Math.clamp((row - padding - y(corner)) / down, 0, 1);
      double stop =
          down == 0 ? across : across * Math.clamp((row + padding - y(corner)) / down, 0, 1);
      int last = to(x(corner) + Math.max(start, stop) + padding, width);
      for (int x = from(x(corner) + Math.min(start, stop) - padding); x <= last; x++) {
        double dx = x - x(corner);
        double dy = row - y(corner);
        double along =
            Math.clamp((dx * across + dy * down) / (across * across + down * down), 0, 1);
        dx -= along * across;
        dy -= along * down;
        float distance = (float) (dx * dx + dy * dy);
        if (distance < distances[row * width + x]) {
          double second = corner % 3 == 0 ? along : corner % 3 == 1 ? 1 - along : 0;
          double third = corner % 3 == 1 ? along : corner % 3 == 2 ? 1 - along : 0;
          set(row * width + x, corner / 3, second, third, distance);
        }
      }
    }
  }

  private static int from(double least) {
    return Math.max(0, (int) Math.ceil(least));
  }

  private static int to(double most, int size) {
    return Math.min(size - 1, (int) Math.floor(most));
  }

  private void set(int pixel, int index, double second, double third, float distance) {
    found[pixel] = triangles[index];
    seconds[pixel] = (float) second;
    thirds[pixel] = (float) third;
    distances[pixel] = distance;
  }

  /** Whether any sample so far lay in two triangles. */
  boolean overlaps() {
    return overlaps;
  }

  int triangle(int pixel) {
    return found[pixel];
  }

  /** The weight of the triangle's second corner. */
  float second(int pixel) {
    return seconds[pixel];
  }

  float third(int pixel) {
    return thirds[pixel];
  }
}
