package dev.chiaro.internal.optix.emulator;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Stands in for OptiX's acceleration structure. It shares nothing with the renderer's own tree, and
 * works in doubles, so its distances round differently, as those of hardware do.
 */
public final class RayEngine {
  private static final int LEAF = 4;

  /** Says whether a hit counts. */
  @FunctionalInterface
  interface Filter {
    boolean accepts(int triangle, float distance);
  }

  /** A ray, whose range shrinks to its nearest hit so far. */
  static final class Ray {
    final double[] origin = new double[3];
    final double[] direction = new double[3];
    float near;
    float far;
    boolean anyWillDo;
    int triangle = -1;
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Node(float[] box, List<Node> children, List<Integer> triangles) {}

  private final float[] corners;
  private final Node root;

  /** Takes nine floats for each triangle. */
  public RayEngine(MemorySegment corners) {
    this.corners = corners.toArray(ValueLayout.JAVA_FLOAT_UNALIGNED);
    root = node(new ArrayList<>(IntStream.range(0, this.corners.length / 9).boxed().toList()));
  }

  private Node node(List<Integer> triangles) {
    float[] box = new float[6];
    Arrays.fill(box, 0, 3, Float.POSITIVE_INFINITY);
    Arrays.fill(box, 3, 6, Float.NEGATIVE_INFINITY);
    for (int triangle : triangles) {
      for (int i = 0; i < 9; i++) {
        box[i % 3] = Math.min(box[i % 3], corners[9 * triangle + i]);
        box[3 + i % 3] = Math.max(box[3 + i % 3], corners[9 * triangle + i]);
      }
    }
    if (triangles.size() <= LEAF) {
      return new Node(box, List.of(), triangles);
    }
    int axis =
        Collections.max(List.of(0, 1, 2), Comparator.comparingDouble(it -> box[3 + it] - box[it]));
    triangles.sort(
        Comparator.comparingDouble(
            it ->
                corners[9 * it + axis] + corners[9 * it + 3 + axis] + corners[9 * it + 6 + axis]));
    int half = triangles.size() / 2;
    return new Node(
        box,
        List.of(
            node(new ArrayList<>(triangles.subList(half, triangles.size()))),
            node(new ArrayList<>(triangles.subList(0, half)))),
        List.of());
  }

  /** Offers the filter the hits in no useful order. */
  void cast(Ray ray, Filter filter) {
    visit(root, ray, filter);
  }

  private void visit(Node node, Ray ray, Filter filter) {
    if (!meets(node.box, ray)) {
      return;
    }
    node.children.forEach(child -> visit(child, ray, filter));
    for (int triangle : node.triangles) {
      float distance = (float) distance(triangle, ray);
      if (!(ray.anyWillDo && ray.triangle >= 0)
          && distance > ray.near
          && distance <= ray.far
          && filter.accepts(triangle, distance)) {
        ray.triangle = triangle;
        ray.far = distance;
      }
    }
  }

  private static boolean meets(float[] box, Ray ray) {
    double enter = ray.near;
    double leave = ray.far;
    for (int axis = 0; axis < 3; axis++) {
      double low = (box[axis] - ray.origin[axis]) / ray.direction[axis];
      double high = (box[3 + axis] - ray.origin[axis]) / ray.direction[axis];
      // A ray that lies in a face of the box gives NaN.
      if (!Double.isNaN(low) && !Double.isNaN(high)) {
        enter = Math.max(enter, Math.min(low, high));
        leave = Math.min(leave, Math.max(low, high));
      }
    }
    return enter <= leave * (1 + 1e-6);
  }

  /** By the signs of three volumes, or NaN if the ray's line passes by. */
  private double distance(int triangle, Ray ray) {
    double[][] to = new double[3][3];
    for (int i = 0; i < 9; i++) {
      to[i / 3][i % 3] = corners[9 * triangle + i] - ray.origin[i % 3];
    }
    double a = volume(ray.direction, to[1], to[2]);
    double b = volume(ray.direction, to[2], to[0]);
    double c = volume(ray.direction, to[0], to[1]);
    boolean isInside = (a >= 0 && b >= 0 && c >= 0) || (a <= 0 && b <= 0 && c <= 0);
    return isInside ? volume(to[0], to[1], to[2]) / (a + b + c) : Double.NaN;
  }

  private static double volume(double[] a, double[] b, double[] c) {
    return a[0] * (b[1] * c[2] - b[2] * c[1])
        + a[1] * (b[2] * c[0] - b[0] * c[2])
        + a[2] * (b[0] * c[1] - b[1] * c[0]);
  }
}
