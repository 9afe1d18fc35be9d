package dev.chiaro.internal.renderer.geometry;

/**
 * A binary tree of boxes over a mesh. A node holds the boxes of its two children, so one visit
 * decides on both. A child is a node's index, or if negative a {@linkplain #leaf leaf}.
 */
public final class Bvh {
  static final int MAX_LEAF = 7;
  static final int MAX_DEPTH = 96;

  /** A child's cells: the bits of its box's low corner and of its high, and then the child. */
  static final int CHILD = 7;

  /** Two children for each node. They share an array so that a visit waits for memory only once. */
  final int[] nodes;

  /** The triangles in the order of the leaves. */
  final int[] triangles;

  /** Their corners in that order, nine floats each. */
  final float[] corners;

  Bvh(int[] nodes, int[] triangles, float[] corners) {
    this.nodes = nodes;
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
