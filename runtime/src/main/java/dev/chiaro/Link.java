package dev.chiaro;

import dev.chiaro.internal.runtime.service.HostText;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;

/** Copies one component of a batch between a host's array and a back end's column. */
abstract sealed class Link {
  /** Below this, a loop is quicker than setting up a bulk copy. */
  private static final int BULK = 8;

  private final int start;
  final int stride;

  private Link(int start, int stride) {
    this.start = start;
    this.stride = stride;
  }

  abstract void copyIn(int first, int count);

  abstract void copyOut(int first, int count);

  /** Zeroes the column. */
  abstract void clear(int count);

  /** Where a point lies in the host's array. */
  final int at(int point) {
    return start + point * stride;
  }

  final boolean isBulk(int count) {
    return stride == 1 && count >= BULK;
  }

  static final class Floats extends Link {
    private final float[] array;
    private final FloatBuffer column;

    Floats(float[] array, int start, int stride, FloatBuffer column) {
      super(start, stride);
      this.array = array;
      this.column = column;
    }

    @Override
    void copyIn(int first, int count) {
      int at = at(first);
      if (isBulk(count)) {
        column.put(0, array, at, count);
      } else {
        for (int lane = 0; lane < count; lane++) {
          column.put(lane, array[at + lane * stride]);
        }
      }
    }

    @Override
    void copyOut(int first, int count) {
      int at = at(first);
      if (isBulk(count)) {
        column.get(0, array, at, count);
      } else {
        for (int lane = 0; lane < count; lane++) {
          array[at + lane * stride] = column.get(lane);
        }
      }
    }

    @Override
    void clear(int count) {
      for (int lane = 0; lane < count; lane++) {
        column.put(lane, 0);
      }
    }
  }

  static final class Ints extends Link {
    private final int[] array;
    private final IntBuffer column;

    Ints(int[] array, int start, int stride, IntBuffer column) {
      super(start, stride);
      this.array = array;
      this.column = column;
    }

    @Override
    void copyIn(int first, int count) {
      int at = at(first);
      for (int lane = 0; lane < count; lane++) {
        column.put(lane, array[at + lane * stride]);
      }
    }

    @Override
    void copyOut(int first, int count) {
      int at = at(first);
      if (isBulk(count)) {
        column.get(0, array, at, count);
      } else {
        for (int lane = 0; lane < count; lane++) {
          array[at + lane * stride] = column.get(lane);
        }
      }
    }

    @Override
    void clear(int count) {
      for (int lane = 0; lane < count; lane++) {
        column.put(lane, 0);
      }
    }
  }

  /** The column holds the ids of the strings. */
  static final class Texts extends Link {
    private final String[] array;
    private final IntBuffer column;

    Texts(String[] array, IntBuffer column) {
      super(0, 1);
      this.array = array;
      this.column = column;
    }

    @Override
    void copyIn(int first, int count) {
      throw new IllegalStateException("no global is a string");
    }

    @Override
    void copyOut(int first, int count) {
      for (int lane = 0; lane < count; lane++) {
        array[first + lane] = HostText.of(column.get(lane));
      }
    }

    @Override
    void clear(int count) {
      for (int lane = 0; lane < count; lane++) {
        column.put(lane, 0);
      }
    }
  }
}
