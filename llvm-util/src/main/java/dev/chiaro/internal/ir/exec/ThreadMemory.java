package dev.chiaro.internal.ir.exec;

import dev.chiaro.internal.ir.Root;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The large buffers of one thread's executors. Only one of them runs at a time, so they share, and
 * what one leaves in its columns is lost once another has run.
 */
public final class ThreadMemory {
  private static final int ALIGNMENT = 64;

  private final Map<Integer, List<float[]>> floats = new HashMap<>();
  private final Map<Integer, List<int[]>> ints = new HashMap<>();
  private @Nullable ByteBuffer block;

  /** Zeroed native memory that starts at a cache line, in the machine's byte order. */
  public static ByteBuffer direct(int bytes) {
    return ByteBuffer.allocateDirect(bytes + 2 * ALIGNMENT)
        .alignedSlice(ALIGNMENT)
        .order(ByteOrder.nativeOrder());
  }

  /** Native memory of at least this size. An executor that has an earlier, smaller one keeps it. */
  public ByteBuffer block(int bytes) {
    if (block == null || block.capacity() < bytes) {
      block = direct(block == null ? bytes : Math.max(bytes, block.capacity() / 2 * 3));
    }
    return block;
  }

  /** Begins to hand the arrays of one length to another executor. */
  public Lease lease(int length) {
    return new Lease(length);
  }

  /** Gives each array once. */
  public final class Lease implements Columns.Source {
    private final int length;
    private int floatsTaken;
    private int intsTaken;

    private Lease(int length) {
      this.length = length;
    }

    public float[] floats() {
      return next(floats, floatsTaken++, float[]::new);
    }

    public int[] ints() {
      return next(ints, intsTaken++, int[]::new);
    }

    private <T> T next(Map<Integer, List<T>> byLength, int index, IntFunction<T> create) {
      List<T> arrays = byLength.computeIfAbsent(length, _ -> new ArrayList<>());
      if (index == arrays.size()) {
        arrays.add(create.apply(length));
      }
      return arrays.get(index);
    }

    @Override
    public Buffer column(Root root, int cell, boolean holdsFloats) {
      return holdsFloats ? FloatBuffer.wrap(floats()) : IntBuffer.wrap(ints());
    }
  }
}
