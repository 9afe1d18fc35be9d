package dev.chiaro.internal.renderer.geometry;

/**
 * A binary tree of boxes over a mesh, as {@code tree.h} reads it. A node holds the boxes of its two
 * children, so one visit decides on both. A child is a node's index, or if negative a {@linkplain
 * #leaf leaf}.
 *
 * @param nodes the bits of each child's low and high corner, and then the two children
 * @param leaves the triangles in the order of the leaves: their corners' x, y and z, and then the
 *     bits of their number
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Bvh(int[] nodes, float[] leaves) {
  public static final int MAX_DEPTH = 96;

  /** The words of a node, which fill a cache line, and of a triangle. */
  public static final int NODE = 16;

  public static final int TRIANGLE = 10;
  static final int MAX_LEAF = 7;
  private static final int CHILDREN = 12;

  public static Bvh of(Mesh mesh) {
    return new BvhBuilder(mesh).build();
  }

  /** Takes a triangle, and twice the node whose child is its leaf, plus which child that is. */
  @FunctionalInterface
  public interface Holders {
    void accept(int triangle, int holder);
  }

  public void forEachTriangle(Holders holders) {
    visit(0, holders);
  }

  private void visit(int node, Holders holders) {
    for (int side = 0; side < 2; side++) {
      int child = nodes[NODE * node + CHILDREN + side];
      if (child >= 0) {
        visit(child, holders);
      }
      for (int i = 0; child < 0 && i < (~child & MAX_LEAF); i++) {
        holders.accept(
            Float.floatToRawIntBits(leaves[TRIANGLE * ((~child >> 3) + i + 1) - 1]),
            2 * node + side);
      }
    }
  }

  /** The child that stands for a run of triangles. */
  static int leaf(int first, int count) {
    return ~(first << 3 | count);
  }
}
