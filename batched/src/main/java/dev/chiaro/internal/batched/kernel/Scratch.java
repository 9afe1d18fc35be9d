package dev.chiaro.internal.batched.kernel;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The columns that the plain loops need inside one kernel. Kernels never nest, so all the groups
 * that a thread shades share one scratch, which then stays in cache.
 */
final class Scratch {
  private static final ThreadLocal<Scratch> OWN = ThreadLocal.withInitial(Scratch::new);

  private static final int CACHED_BITS = 6;

  /** A column that holds one value up to some lane. */
  private static final class Filled {
    final float[] floats = new float[KernelMemory.MOST_LANES];
    final int[] ints = new int[KernelMemory.MOST_LANES];
    int bits;
    int floatLanes;
    int intLanes;

    /** The kernel call that used it last. */
    long call;
  }

  /** The column of each place of the current kernel. */
  float[][] floats = {};

  int[][] ints = {};

  private float[][] spareFloats = {};
  private int[][] spareInts = {};
  private final @Nullable Filled[] cache = new Filled[1 << CACHED_BITS];
  private long call;
  private int sparesTaken;

  /** One piece of memory, seen as either type. */
  final IntBuffer asInts;

  final FloatBuffer asFloats;

  private Scratch() {
    ByteBuffer bytes =
        ByteBuffer.allocate(Integer.BYTES * KernelMemory.MOST_LANES).order(ByteOrder.nativeOrder());
    asInts = bytes.asIntBuffer();
    asFloats = bytes.asFloatBuffer();
  }

  static Scratch ofThisThread() {
    return OWN.get();
  }

  /** Starts a kernel call. Its first places are yet to be set, and the others are spares. */
  void begin(int firstSpare, int spares) {
    call++;
    sparesTaken = spares;
    int places = firstSpare + spares;
    if (places > floats.length) {
      floats = new float[places][];
      ints = new int[places][];
      spareFloats = new float[places][KernelMemory.MOST_LANES];
      spareInts = new int[places][KernelMemory.MOST_LANES];
    }
    System.arraycopy(spareFloats, 0, floats, firstSpare, spares);
    System.arraycopy(spareInts, 0, ints, firstSpare, spares);
  }

  /** Gives a place a column with the same bits in each lane before {@code to}. */
  void spread(int place, boolean isFloat, int bits, int to) {
    int home = (bits * 0x9e3779b1) >>> (Integer.SIZE - CACHED_BITS);
    Filled filled = cache[home];
    if (filled == null) {
      filled = new Filled();
      cache[home] = filled;
    } else if (filled.bits != bits && filled.call == call) {
      spreadInSpare(place, isFloat, bits, to);
      return;
    }
    if (filled.bits != bits) {
      filled.bits = bits;
      filled.floatLanes = 0;
      filled.intLanes = 0;
    }
    filled.call = call;
    if (isFloat) {
      if (filled.floatLanes < to) {
        fill(filled.floats, bits, to);
        filled.floatLanes = to;
      }
      floats[place] = filled.floats;
    } else {
      if (filled.intLanes < to) {
        fill(filled.ints, bits, to);
        filled.intLanes = to;
      }
      ints[place] = filled.ints;
    }
  }

  private void spreadInSpare(int place, boolean isFloat, int bits, int to) {
    if (isFloat) {
      floats[place] = spareFloats[sparesTaken++];
      fill(floats[place], bits, to);
    } else {
      ints[place] = spareInts[sparesTaken++];
      fill(ints[place], bits, to);
    }
  }

  private static void fill(float[] column, int bits, int to) {
    Arrays.fill(column, 0, to, Float.intBitsToFloat(bits));
  }

  private static void fill(int[] column, int bits, int to) {
    Arrays.fill(column, 0, to, bits);
  }
}
