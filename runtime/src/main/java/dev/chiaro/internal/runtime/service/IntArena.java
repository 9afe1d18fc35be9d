package dev.chiaro.internal.runtime.service;

import java.util.Arrays;

/** Records of raw bits that last for one batch. No record starts at 0, so 0 can mean none. */
final class IntArena {
  private int[] cells = new int[256];
  private int size = 1;

  /** Returns the start of {@code count} cells of zero. */
  int allocate(int count) {
    int start = size;
    size = Math.addExact(size, count);
    if (size > cells.length) {
      cells = Arrays.copyOf(cells, Math.max(size, 2 * cells.length));
    }
    Arrays.fill(cells, start, size, 0);
    return start;
  }

  int get(int cell) {
    return cells[cell];
  }

  float getFloat(int cell) {
    return Float.intBitsToFloat(cells[cell]);
  }

  void set(int cell, int bits) {
    cells[cell] = bits;
  }

  void copyIn(int[] source, int from, int cell, int count) {
    System.arraycopy(source, from, cells, cell, count);
  }

  void copyOut(int cell, int[] target, int to, int count) {
    System.arraycopy(cells, cell, target, to, count);
  }

  boolean isEmpty() {
    return size == 1;
  }

  void clear() {
    size = 1;
  }
}
