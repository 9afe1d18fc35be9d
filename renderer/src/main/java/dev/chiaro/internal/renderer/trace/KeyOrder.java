package dev.chiaro.internal.renderer.trace;

import java.nio.IntBuffer;
import java.util.Arrays;

/**
 * Sorts paths by a column of keys. Equal ones keep their order, as neighbours tend to shade alike.
 */
final class KeyOrder {
  /** The paths' places, by key. */
  final int[] order;

  private final int[] keys;
  private final int[] ends;

  KeyOrder(int mostPaths, int keyCount) {
    order = new int[mostPaths];
    keys = new int[mostPaths];
    ends = new int[keyCount];
  }

  void sort(IntBuffer words, int column, int count) {
    words.get(column, keys, 0, count);
    Arrays.fill(ends, 0);
    count(count);
    for (int key = 0, start = 0; key < ends.length; key++) {
      int size = ends[key];
      ends[key] = start;
      start += size;
    }
    place(count);
  }

  private void count(int count) {
    for (int path = 0; path < count; path++) {
      ends[keys[path]]++;
    }
  }

  private void place(int count) {
    for (int path = 0; path < count; path++) {
      order[ends[keys[path]]++] = path;
    }
  }

  int keyCount() {
    return ends.length;
  }

  /** Where the paths of a key end in the order, and those of the next begin. */
  int end(int key) {
    return ends[key];
  }
}
