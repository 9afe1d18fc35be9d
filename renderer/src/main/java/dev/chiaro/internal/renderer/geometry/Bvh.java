package dev.chiaro.internal.renderer.geometry;

/**
 * A binary tree of boxes over a mesh. A node holds the boxes of its two children, so one visit
 * decides on both. A child is a node's index, or if negative a {@linkplain #leaf leaf}.
 */
public final class Bvh {
  static final int MAX_LEAF = 7;
  static final int MAX_DEPTH = 96;

  /** For each child of each node, the low corner and then the high. */
  final float[] boxes;

  final int[] children;

  /** The triangles in the order of the leaves. */
  final int[] triangles;

  /** Their corners in that order, nine floats each. */
  final float[] corners;

  Bvh(float[] boxes, int[] children, int[] triangles, float[] corners) {
    this.boxes = boxes;
    this.children = children;
    this.triangles = triangles;
    this.corners = corners;
  }

  public static Bvh of(Mesh mesh) {
    return new BvhBuilder(mesh).build();
  }

  /** The child that stands for a run of {@link #triangles}. */
  static int leaf(int first, int count) {
    return ~(first << 3 | count);
  }

  static int firstOf(int leaf) {
    return ~leaf >>> 3;
  }

  static int countOf(int leaf) {
    return ~leaf & MAX_LEAF;
  }
}
