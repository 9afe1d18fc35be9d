package dev.chiaro.internal.runtime.cloud;

import static java.util.Objects.requireNonNull;

import dev.chiaro.internal.bytes.ByteString;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The points of a file, in a k-d tree. Safe on many threads. */
public final class PointCloud {
  /** The points that a search keeps, each as its squared distance above its index. */
  private static final class Search {
    final PriorityQueue<Long> farthestFirst = new PriorityQueue<>(Comparator.reverseOrder());
    final float[] center;
    final int limit;
    long bound;

    Search(float[] center, float radius, int limit) {
      this.center = center;
      this.limit = limit;
      bound = key(radius * radius, 0);
    }

    void offer(long point) {
      if (point < bound) {
        farthestFirst.add(point);
        if (farthestFirst.size() > limit) {
          bound = farthestFirst.remove();
        }
      }
    }
  }

  private final Map<ByteString, Attribute> attributes;
  private final Attribute positions;

  /** The middle point of each range splits the others, along the axes in turn. */
  private final int[] tree;

  PointCloud(int size, Map<ByteString, Attribute> attributes) {
    this.attributes = attributes;
    positions = requireNonNull(attributes.get(Attribute.POSITION));
    tree = new int[size];
    Arrays.setAll(tree, point -> point);
    build(0, size, 0, new long[size]);
  }

  public int size() {
    return tree.length;
  }

  public @Nullable Attribute attribute(ByteString name) {
    return attributes.get(name);
  }

  public float position(int point, int axis) {
    return positions.number(point, axis);
  }

  /** The vector from a point to {@code center}, along one axis. */
  private float offset(int point, float[] center, int axis) {
    return center[axis] - positions.number(point, axis);
  }

  private float squaredDistance(int point, float[] center) {
    float sum = 0;
    for (int axis = 0; axis < 3; axis++) {
      float along = offset(point, center, axis);
      sum += along * along;
    }
    return sum;
  }

  /** At most {@code limit} points nearer than the radius: nearest first, then by index. */
  public int[] nearest(float[] center, float radius, int limit) {
    Search search = new Search(center, radius, limit);
    if (limit > 0 && !Float.isNaN(radius)) {
      visit(search, 0, tree.length, 0);
    }
    int[] found = new int[search.farthestFirst.size()];
    for (int i = found.length - 1; i >= 0; i--) {
      found[i] = search.farthestFirst.remove().intValue();
    }
    return found;
  }

  private void visit(Search search, int begin, int end, int axis) {
    if (begin == end) {
      return;
    }
    int middle = (begin + end) >>> 1;
    int next = (axis + 1) % 3;
    float beyond = offset(tree[middle], search.center, axis);
    visit(search, beyond > 0 ? middle + 1 : begin, beyond > 0 ? end : middle, next);
    search.offer(key(squaredDistance(tree[middle], search.center), tree[middle]));
    if (Float.isNaN(beyond) || key(beyond * beyond, 0) < search.bound) {
      visit(search, beyond > 0 ? begin : middle + 1, beyond > 0 ? middle : end, next);
    }
  }

  private void build(int begin, int end, int axis, long[] keys) {
    if (end - begin < 2) {
      return;
    }
    for (int i = begin; i < end; i++) {
      keys[i] = key(positions.number(tree[i], axis), tree[i]);
    }
    Arrays.sort(keys, begin, end);
    for (int i = begin; i < end; i++) {
      tree[i] = (int) keys[i];
    }
    int middle = (begin + end) >>> 1;
    build(begin, middle, (axis + 1) % 3, keys);
    build(middle + 1, end, (axis + 1) % 3, keys);
  }

  /** Orders as the number does, with NaN last, and then as the point's index. */
  private static long key(float number, int point) {
    int bits = Float.floatToIntBits(number);
    return ((long) (bits < 0 ? bits ^ Integer.MAX_VALUE : bits) << 32) | point;
  }
}
