package dev.chiaro;

import dev.chiaro.internal.runtime.service.HostText;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.Buffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Copies one component of a batch between a host's memory and a back end's column. */
abstract sealed class ColumnLink {
  /** Below this, a loop is quicker than setting up a bulk copy. */
  private static final int BULK = 12;

  /**
   * Where the points lie in the host's memory.
   *
   * @param run 0, or as in {@link PointArray#repeating}
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Steps(long start, long stride, int @Nullable [] index, int run, int period) {
    Steps(long start, long stride) {
      this(start, stride, null, 0, 0);
    }

    Steps shifted(long distance) {
      return new Steps(start + distance, stride, index, run, period);
    }

    /** How many points so many values serve. */
    long points(long values) {
      if (index != null) {
        return index.length;
      }
      return run == 0 ? values : values < period ? values * run : Integer.MAX_VALUE;
    }
  }

  private final long start;
  final long stride;
  final int @Nullable [] index;
  final int run;
  final int period;

  /** For a value that all points share: how many lanes are known to hold which bits. */
  private int filled;

  private int filledWith;

  private ColumnLink(Steps steps) {
    start = steps.start;
    stride = steps.stride;
    index = steps.index;
    run = steps.run;
    period = steps.period;
  }

  abstract void copyIn(int first, int count);

  abstract void copyOut(int first, int count);

  /** The raw bits of one of the host's points. */
  abstract int bits(int point);

  final void fill(int first, int count) {
    if (stride != 0 || count > filled || bits(first) != filledWith) {
      copyIn(first, count);
      filled = count;
      filledWith = stride == 0 ? bits(first) : 0;
    }
  }

  /** Says that the column may hold anything. */
  final void forget() {
    filled = 0;
  }

  final long at(int point) {
    return start
        + (index != null ? index[point] : run == 0 ? point : point / run % period) * stride;
  }

  final boolean isBulk(int count, int size) {
    return stride == size && count >= BULK && index == null && run == 0;
  }

  static final class Floats extends ColumnLink {
    private final float[] array;
    private final FloatBuffer column;
    private float[] same = {};

    Floats(float[] array, Steps steps, FloatBuffer column) {
      super(steps);
      this.array = array;
      this.column = column;
    }

    @Override
    void copyIn(int first, int count) {
      if (isBulk(count, 1)) {
        column.put(0, array, (int) at(first), count);
        return;
      }
      if (run >= BULK || (run == 1 && period >= BULK && stride == 1)) {
        copyStretches(first, count);
        return;
      }
      if (index == null && run == 0) {
        int step = (int) stride;
        for (int lane = 0, from = (int) at(first); lane < count; lane++, from += step) {
          column.put(lane, array[from]);
        }
        return;
      }
      for (int lane = 0; lane < count; lane++) {
        column.put(lane, array[(int) at(first + lane)]);
      }
    }

    /** Each stretch is a part of a row, or one value many times. */
    private void copyStretches(int first, int count) {
      int length = run == 1 ? period : run;
      int done = 0;
      while (done < count) {
        int stretch = Math.min(count - done, length - (first + done) % length);
        int from = (int) at(first + done);
        if (run == 1) {
          column.put(done, array, from, stretch);
        } else {
          same = same.length < stretch ? new float[column.capacity()] : same;
          Arrays.fill(same, 0, stretch, array[from]);
          column.put(done, same, 0, stretch);
        }
        done += stretch;
      }
    }

    @Override
    void copyOut(int first, int count) {
      if (isBulk(count, 1)) {
        column.get(0, array, (int) at(first), count);
        return;
      }
      for (int lane = 0; lane < count; lane++) {
        array[(int) at(first + lane)] = column.get(lane);
      }
    }

    @Override
    int bits(int point) {
      return Float.floatToRawIntBits(array[(int) at(point)]);
    }
  }

  static final class Ints extends ColumnLink {
    private final int[] array;
    private final IntBuffer column;

    Ints(int[] array, Steps steps, IntBuffer column) {
      super(steps);
      this.array = array;
      this.column = column;
    }

    @Override
    void copyIn(int first, int count) {
      for (int lane = 0; lane < count; lane++) {
        column.put(lane, bits(first + lane));
      }
    }

    @Override
    void copyOut(int first, int count) {
      for (int lane = 0; lane < count; lane++) {
        array[(int) at(first + lane)] = column.get(lane);
      }
    }

    @Override
    int bits(int point) {
      return array[(int) at(point)];
    }
  }

  /** Floats and ints alike are four raw bytes here. */
  static final class Bytes extends ColumnLink {
    private static final ValueLayout.OfInt WORD = ValueLayout.JAVA_INT_UNALIGNED;

    private final MemorySegment memory;
    private final MemorySegment column;

    Bytes(MemorySegment memory, Steps steps, Buffer column) {
      super(steps);
      this.memory = memory;
      this.column = MemorySegment.ofBuffer(column);
    }

    @Override
    void copyIn(int first, int count) {
      if (isBulk(count, Integer.BYTES)) {
        MemorySegment.copy(memory, WORD, at(first), column, WORD, 0, count);
        return;
      }
      for (int lane = 0; lane < count; lane++) {
        column.setAtIndex(WORD, lane, bits(first + lane));
      }
    }

    @Override
    void copyOut(int first, int count) {
      if (isBulk(count, Integer.BYTES)) {
        MemorySegment.copy(column, WORD, 0, memory, WORD, at(first), count);
        return;
      }
      for (int lane = 0; lane < count; lane++) {
        memory.set(WORD, at(first + lane), column.getAtIndex(WORD, lane));
      }
    }

    @Override
    int bits(int point) {
      return memory.get(WORD, at(point));
    }
  }

  /** The column holds the ids of the strings. No input is a string. */
  static final class Texts extends ColumnLink {
    private final String[] array;
    private final IntBuffer column;

    Texts(String[] array, Steps steps, IntBuffer column) {
      super(steps);
      this.array = array;
      this.column = column;
    }

    @Override
    void copyIn(int first, int count) {
      throw new IllegalStateException("no input is a string");
    }

    @Override
    void copyOut(int first, int count) {
      for (int lane = 0; lane < count; lane++) {
        array[(int) at(first + lane)] = HostText.of(column.get(lane));
      }
    }

    @Override
    int bits(int point) {
      throw new IllegalStateException("no input is a string");
    }
  }
}
