package dev.chiaro.internal.batched.kernel;

/**
 * One thread's memory, as kernels see it. A <i>slot</i> is an index into these tables. A column has
 * an element for each lane, and a bool in it is 0 or -1. A bool among the scalars is 0 or 1.
 */
public class KernelMemory {
  /** Columns are padded to a multiple of this, the lanes of the widest vector. */
  public static final int PADDING = 16;

  /**
   * Enough to spread the driver's cost thin, and few enough for the columns to stay in cache. The
   * driver has a bit of an int for each 16.
   */
  public static final int MOST_LANES = 512;

  public final float[][] floats;
  public final int[][] ints;
  public final int[] scalars;

  public KernelMemory(int floatSlots, int intSlots, int[] scalars) {
    this.floats = new float[floatSlots][];
    this.ints = new int[intSlots][];
    this.scalars = scalars;
  }
}
