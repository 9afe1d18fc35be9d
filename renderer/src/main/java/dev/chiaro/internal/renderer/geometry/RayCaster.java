package dev.chiaro.internal.renderer.geometry;

import dev.chiaro.internal.renderer.math.Vec3;

/**
 * One thread's means to cast rays at a {@link Bvh}. No ray slips between triangles that share an
 * edge (Woop, Benthin and Wald, 2013).
 */
public final class RayCaster {
  /** Stands for no triangle. */
  public static final int NOTHING = -1;

  /** How many floats a box's exit is put off by, to cover the rounding of its distance. */
  private static final int SLACK = 4;

  private final Bvh bvh;
  private final int[] waiting = new int[Bvh.MAX_DEPTH];
  private final int[] entries = new int[Bvh.MAX_DEPTH];
  private final float[] origin = new float[3];
  private final float[] direction = new float[3];

  // The ray in axes that are swapped and sheared so that it runs along z.
  private int axisX;
  private int axisY;
  private int axisZ;
  private float shearX;
  private float shearY;
  private float scaleZ;

  private int skipped;
  private int alsoSkipped;
  private int triangle;
  private float distance;
  private float second;
  private float third;

  public RayCaster(Bvh bvh) {
    this.bvh = bvh;
  }

  /** The nearest triangle but {@code skip} within a distance, or {@link #NOTHING}. */
  public int nearest(Vec3 from, Vec3 along, float reach, int skip) {
    aim(from, along, reach, skip, NOTHING);
    search(false);
    return triangle;
  }

  /** Whether any triangle but the two lies within a distance. */
  public boolean isBlocked(Vec3 from, Vec3 along, float reach, int skip, int alsoSkip) {
    aim(from, along, reach, skip, alsoSkip);
    search(true);
    return triangle != NOTHING;
  }

  /** How far the last ray went. */
  public float distance() {
    return distance;
  }

  /** The weight of the second corner at the last hit. */
  public float second() {
    return second;
  }

  public float third() {
    return third;
  }

  private void aim(Vec3 from, Vec3 along, float reach, int skip, int alsoSkip) {
    from.store(origin, 0);
    along.store(direction, 0);
    axisZ = Math.abs(along.x()) > Math.abs(along.y()) ? 0 : 1;
    axisZ = Math.abs(direction[axisZ]) > Math.abs(along.z()) ? axisZ : 2;
    axisX = (axisZ + 1) % 3;
    axisY = (axisZ + 2) % 3;
    scaleZ = 1 / direction[axisZ];
    shearX = direction[axisX] * scaleZ;
    shearY = direction[axisY] * scaleZ;
    skipped = skip;
    alsoSkipped = alsoSkip;
    triangle = NOTHING;
    distance = reach;
  }

  /**
   * Distances are compared by their bits as ints. That orders those from zero on, keeps the others
   * below them, and needs no branch.
   */
  private void search(boolean anyWillDo) {
    int[] nodes = bvh.nodes;
    float x = origin[0];
    float y = origin[1];
    float z = origin[2];
    float perX = inverse(direction[0]);
    float perY = inverse(direction[1]);
    float perZ = inverse(direction[2]);
    int nearX = perX < 0 ? 3 : 0;
    int nearY = perY < 0 ? 4 : 1;
    int nearZ = perZ < 0 ? 5 : 2;
    int reach = bits(distance);
    int top = 0;
    int next = 0;
    while (true) {
      if (next >= 0) {
        int a = 2 * Bvh.CHILD * next;
        int b = a + Bvh.CHILD;
        int enterA =
            latest(
                toPlane(nodes[a + nearX], x, perX),
                toPlane(nodes[a + nearY], y, perY),
                toPlane(nodes[a + nearZ], z, perZ));
        int leaveA =
            earliest(
                toPlane(nodes[a + 3 - nearX], x, perX),
                toPlane(nodes[a + 5 - nearY], y, perY),
                toPlane(nodes[a + 7 - nearZ], z, perZ),
                reach);
        int enterB =
            latest(
                toPlane(nodes[b + nearX], x, perX),
                toPlane(nodes[b + nearY], y, perY),
                toPlane(nodes[b + nearZ], z, perZ));
        int leaveB =
            earliest(
                toPlane(nodes[b + 3 - nearX], x, perX),
                toPlane(nodes[b + 5 - nearY], y, perY),
                toPlane(nodes[b + 7 - nearZ], z, perZ),
                reach);
        if (enterA <= leaveA) {
          int first = 0;
          if (enterB <= leaveB) {
            first = ((enterB - enterA) >> 31) & Bvh.CHILD;
            waiting[top] = nodes[b + 6 - first];
            entries[top++] = Math.max(enterA, enterB);
          }
          next = nodes[a + 6 + first];
          continue;
        }
        if (enterB <= leaveB) {
          next = nodes[b + 6];
          continue;
        }
      } else if (testLeaf(next)) {
        if (anyWillDo) {
          return;
        }
        reach = bits(distance);
      }
      do {
        if (--top < 0) {
          return;
        }
      } while (entries[top] > reach + SLACK);
      next = waiting[top];
    }
  }

  /** Finite, so that a product with zero is no NaN. */
  private static float inverse(float component) {
    return Math.abs(component) > 1e-25f ? 1 / component : 1e25f;
  }

  /** The distance to a plane of a box, from the bits of its coordinate. */
  private static float toPlane(int plane, float origin, float inverse) {
    return (Float.intBitsToFloat(plane) - origin) * inverse;
  }

  private static int bits(float value) {
    return Float.floatToRawIntBits(value);
  }

  private static int latest(float a, float b, float c) {
    return Math.max(Math.max(bits(a), bits(b)), Math.max(bits(c), 0));
  }

  private static int earliest(float a, float b, float c, int reach) {
    return Math.min(Math.min(bits(a), bits(b)), Math.min(bits(c), reach)) + SLACK;
  }

  private boolean testLeaf(int leaf) {
    boolean found = false;
    int first = Bvh.firstOf(leaf);
    for (int i = Bvh.countOf(leaf); i > 0; i--) {
      found |= test(first++);
    }
    return found;
  }

  private boolean test(int index) {
    float[] corners = bvh.corners;
    int at = 9 * index;
    float az = corners[at + axisZ] - origin[axisZ];
    float bz = corners[at + 3 + axisZ] - origin[axisZ];
    float cz = corners[at + 6 + axisZ] - origin[axisZ];
    float ax = corners[at + axisX] - origin[axisX] - shearX * az;
    float ay = corners[at + axisY] - origin[axisY] - shearY * az;
    float bx = corners[at + 3 + axisX] - origin[axisX] - shearX * bz;
    float by = corners[at + 3 + axisY] - origin[axisY] - shearY * bz;
    float cx = corners[at + 6 + axisX] - origin[axisX] - shearX * cz;
    float cy = corners[at + 6 + axisY] - origin[axisY] - shearY * cz;
    float u = bx * cy - by * cx;
    float v = cx * ay - cy * ax;
    float w = ax * by - ay * bx;
    float sum = u + v + w;
    // The sum of their sizes is the size of their sum only if no two have opposite signs.
    if (Math.abs(u) + Math.abs(v) + Math.abs(w) != Math.abs(sum)) {
      return false;
    }
    float length = (u * az + v * bz + w * cz) * scaleZ / sum;
    int candidate = bvh.triangles[index];
    if (!(length > 0 && length < distance) || candidate == skipped || candidate == alsoSkipped) {
      return false;
    }
    triangle = candidate;
    distance = length;
    second = v / sum;
    third = w / sum;
    return true;
  }
}
