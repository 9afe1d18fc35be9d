package dev.chiaro.internal.runtime.service;

import dev.chiaro.internal.lowering.strings.Quota;
import java.util.Arrays;

/** Records of raw bits that last for one batch. No record starts at 0, so 0 can mean none. */
final class IntArena {
  private final Quota quota;
  private int[] cells = new int[256];
  private int size = 1;

  /** {@code what} is a plural that names the records in an error. */
  IntArena(String what) {
    quota = new Quota(what);
  }

  /** Returns the start of {@code count} cells, which hold anything. */
  int allocate(int count) {
    int start = size;
    if (count > cells.length - start) {
      quota.require((long) Integer.BYTES * start + (long) Integer.BYTES * count);
      cells = Arrays.copyOf(cells, Integer.highestOneBit(start + count - 1) << 1);
    }
    size += count;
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
