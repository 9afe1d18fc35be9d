package dev.chiaro.internal.renderer.geometry;

import dev.chiaro.internal.renderer.math.Vec3;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Builds a {@link Bvh} from the top down, by the surface area heuristic over bins (Wald, 2007). */
final class BvhBuilder {
  private static final int BINS = 16;
  private static final int BOX = 6;

  /** The cost of visiting a node, where testing a triangle costs 1. */
  private static final float NODE_COST = 1.2f;

  /** From here on runs are halved, so that no mesh makes the tree too deep. */
  private static final int HALVING_DEPTH = Bvh.MAX_DEPTH - 32;

  private final Mesh mesh;
  private final int[] order;

  /** The box of each triangle of {@link #order}. */
  private final float[] bounds;

  private float[] boxes = new float[2 * BOX * 64];
  private int[] children = new int[2 * 64];
  private int nodes;

  private final float[] bins = new float[BINS * BOX];
  private final int[] counts = new int[BINS];
  private final float[] costsAbove = new float[BINS];
  private final float[] scratch = new float[BOX];
  private final float[] centres = new float[BOX];

  BvhBuilder(Mesh mesh) {
    this.mesh = mesh;
    order = IntStream.range(0, mesh.size()).toArray();
    bounds = new float[BOX * order.length];
    for (int triangle : order) {
      empty(bounds, triangle);
      for (int corner = 0; corner < 3; corner++) {
        Vec3 position = mesh.position(triangle, corner);
        position.store(scratch, 0);
        position.store(scratch, 1);
        grow(bounds, triangle, scratch, 0);
      }
    }
  }

  Bvh build() {
    int middle = split(0, order.length, Float.POSITIVE_INFINITY, 0);
    node(0, middle, order.length, 0);
    float[] leaves = new float[Bvh.TRIANGLE * order.length];
    for (int i = 0; i < order.length; i++) {
      for (int corner = 0; corner < 3; corner++) {
        Vec3 position = mesh.position(order[i], corner);
        int at = Bvh.TRIANGLE * i + corner;
        leaves[at] = position.x();
        leaves[at + 3] = position.y();
        leaves[at + 6] = position.z();
      }
      leaves[Bvh.TRIANGLE * i + 9] = Float.intBitsToFloat(order[i]);
    }
    int[] cells = new int[nodes * Bvh.NODE];
    for (int node = 0; node < nodes; node++) {
      for (int k = 0; k < 2 * BOX; k++) {
        cells[Bvh.NODE * node + k] = Float.floatToRawIntBits(boxes[2 * BOX * node + k]);
      }
      System.arraycopy(children, 2 * node, cells, Bvh.NODE * node + 2 * BOX, 2);
    }
    return new Bvh(cells, leaves);
  }

  private int node(int from, int middle, int to, int depth) {
    if (2 * nodes == children.length) {
      children = Arrays.copyOf(children, 2 * children.length);
      boxes = Arrays.copyOf(boxes, 2 * boxes.length);
    }
    int node = nodes++;
    child(2 * node, from, middle, depth + 1);
    child(2 * node + 1, middle, to, depth + 1);
    return node;
  }

  private void child(int slot, int from, int to, int depth) {
    empty(boxes, slot);
    for (int i = from; i < to; i++) {
      grow(boxes, slot, bounds, i);
    }
    int middle = split(from, to, area(boxes, slot), depth);
    for (int axis = 0; axis < 3; axis++) {
      // A ray that runs in a face of the box must still enter it.
      boxes[BOX * slot + axis] -= margin(boxes[BOX * slot + axis]);
      boxes[BOX * slot + 3 + axis] += margin(boxes[BOX * slot + 3 + axis]);
    }
    int child = middle == to ? Bvh.leaf(from, to - from) : node(from, middle, to, depth);
    children[slot] = child;
  }

  private static float margin(float coordinate) {
    return Math.max(Math.ulp(coordinate), 1e-12f);
  }

  /** Sorts a run into two, and returns where they meet, or its end if it makes a better leaf. */
  private int split(int from, int to, float area, int depth) {
    int count = to - from;
    if (count <= 2) {
      return to;
    }
    int axis = widestAxis(from, to);
    float low = centres[axis];
    float scale = BINS / (centres[3 + axis] - low);
    int best = 0;
    float least = count <= Bvh.MAX_LEAF ? (count - NODE_COST) * area : Float.POSITIVE_INFINITY;
    if (Float.isFinite(scale) && depth < HALVING_DEPTH) {
      fillBins(from, to, axis, low, scale);
      empty(scratch, 0);
      int below = 0;
      for (int bin = 1; bin < BINS; bin++) {
        grow(scratch, 0, bins, bin - 1);
        below += counts[bin - 1];
        float cost = below * area(scratch, 0) + costsAbove[bin];
        if (below > 0 && below < count && cost < least) {
          least = cost;
          best = bin;
        }
      }
    }
    if (best == 0) {
      return count <= Bvh.MAX_LEAF ? to : from + count / 2;
    }
    int middle = from;
    for (int i = from; i < to; i++) {
      if (bin(i, axis, low, scale) < best) {
        swap(i, middle++);
      }
    }
    return middle;
  }

  /** Also leaves the box of the run's centres in {@link #centres}. */
  private int widestAxis(int from, int to) {
    int widest = 0;
    for (int axis = 0; axis < 3; axis++) {
      float low = Float.MAX_VALUE;
      float high = -Float.MAX_VALUE;
      for (int i = from; i < to; i++) {
        float centre = centre(i, axis);
        low = centre < low ? centre : low;
        high = centre > high ? centre : high;
      }
      centres[axis] = low;
      centres[3 + axis] = high;
      widest = high - low > centres[3 + widest] - centres[widest] ? axis : widest;
    }
    return widest;
  }

  private void fillBins(int from, int to, int axis, float low, float scale) {
    for (int bin = 0; bin < BINS; bin++) {
      empty(bins, bin);
      counts[bin] = 0;
    }
    for (int i = from; i < to; i++) {
      int bin = bin(i, axis, low, scale);
      grow(bins, bin, bounds, i);
      counts[bin]++;
    }
    empty(scratch, 0);
    int above = 0;
    for (int bin = BINS - 1; bin > 0; bin--) {
      grow(scratch, 0, bins, bin);
      above += counts[bin];
      costsAbove[bin] = above * area(scratch, 0);
    }
  }

  private int bin(int index, int axis, float low, float scale) {
    return Math.clamp((int) ((centre(index, axis) - low) * scale), 0, BINS - 1);
  }

  private float centre(int index, int axis) {
    return 0.5f * bounds[BOX * index + axis] + 0.5f * bounds[BOX * index + 3 + axis];
  }

  private void swap(int i, int j) {
    int triangle = order[i];
    order[i] = order[j];
    order[j] = triangle;
    for (int k = 0; k < BOX; k++) {
      float bound = bounds[BOX * i + k];
      bounds[BOX * i + k] = bounds[BOX * j + k];
      bounds[BOX * j + k] = bound;
    }
  }

  private static void empty(float[] array, int box) {
    for (int axis = 0; axis < 3; axis++) {
      array[BOX * box + axis] = 1e30f;
      array[BOX * box + 3 + axis] = -1e30f;
    }
  }

  private static void grow(float[] array, int box, float[] others, int other) {
    for (int k = 0; k < 3; k++) {
      if (others[BOX * other + k] < array[BOX * box + k]) {
        array[BOX * box + k] = others[BOX * other + k];
      }
      if (others[BOX * other + 3 + k] > array[BOX * box + 3 + k]) {
        array[BOX * box + 3 + k] = others[BOX * other + 3 + k];
      }
    }
  }

  /** Half the area of a box. */
  private static float area(float[] array, int box) {
    Vec3 size = Vec3.at(array, 2 * box + 1).minus(Vec3.at(array, 2 * box));
    return size.x() * (size.y() + size.z()) + size.y() * size.z();
  }
}
