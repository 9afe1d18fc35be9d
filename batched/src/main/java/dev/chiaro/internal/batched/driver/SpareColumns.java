package dev.chiaro.internal.batched.driver;

import dev.chiaro.internal.ir.Type;
import java.util.Arrays;

/** The columns that hold packed lanes, for one level of {@link Packer}s. */
final class SpareColumns {
  /** The lane that each packed one came from. The scan writes one past the last. */
  private final int[] origins;

  private float[][] floats = {};
  private int[][] ints = {};

  SpareColumns(int lanes) {
    origins = new int[lanes + 1];
  }

  void reserve(int count) {
    if (count > floats.length) {
      floats = new float[count][origins.length - 1];
      ints = new int[count][origins.length - 1];
    }
  }

  /** Adds a range's active lanes to the {@code found} origins, and gives their new number. */
  int find(int[] active, int from, int to, int found) {
    int count = found;
    for (int lane = from; lane < to; lane++) {
      origins[count] = lane;
      count -= active[lane];
    }
    return count;
  }

  /** Packs a column into a spare. The padding is zero, so that masks are empty there. */
  void gather(int spare, Batch batch, Operand column, int count) {
    if (column.type() == Type.Scalar.FLOAT) {
      float[] from = batch.floats[column.slot()];
      float[] to = floats[spare];
      for (int i = 0; i < count; i++) {
        to[i] = from[origins[i]];
      }
    } else {
      int[] from = batch.ints[column.slot()];
      int[] to = ints[spare];
      for (int i = 0; i < count; i++) {
        to[i] = from[origins[i]];
      }
      Arrays.fill(to, count, BusyLanes.lanes(BusyLanes.holding(count)), 0);
    }
  }

  void scatter(int spare, Batch batch, Operand column, int count) {
    if (column.type() == Type.Scalar.FLOAT) {
      float[] from = floats[spare];
      float[] to = batch.floats[column.slot()];
      for (int i = 0; i < count; i++) {
        to[origins[i]] = from[i];
      }
    } else {
      int[] from = ints[spare];
      int[] to = batch.ints[column.slot()];
      for (int i = 0; i < count; i++) {
        to[origins[i]] = from[i];
      }
    }
  }

  /** Swaps a spare with the column in a slot. */
  void exchange(int spare, Batch batch, Operand column) {
    if (column.type() == Type.Scalar.FLOAT) {
      float[] held = batch.floats[column.slot()];
      batch.floats[column.slot()] = floats[spare];
      floats[spare] = held;
    } else {
      int[] held = batch.ints[column.slot()];
      batch.ints[column.slot()] = ints[spare];
      ints[spare] = held;
    }
  }
}
