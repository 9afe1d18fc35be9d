package dev.chiaro.internal.batched.kernel;

/**
 * One thread's memory, as kernels see it. A <i>slot</i> is an index into these tables. A column has
 * an element for each lane, and a bool in it is 0 or -1. A bool among the scalars is 0 or 1.
 */
public class Workspace {
  /** Columns are padded to a multiple of this, the lanes of the widest vector. */
  public static final int PADDING = 16;

  public final float[][] floats;
  public final int[][] ints;
  public final int[] scalars;

  /** The plain loops' columns for the values inside one kernel, made on first use. */
  private float[][] spareFloats = {};

  private int[][] spareInts = {};
  private final int lanes;

  public Workspace(int floatSlots, int intSlots, int[] scalars, int lanes) {
    this.floats = new float[floatSlots][];
    this.ints = new int[intSlots][];
    this.scalars = scalars;
    this.lanes = lanes;
  }

  final void reserveSpares(int count) {
    if (count > spareFloats.length) {
      spareFloats = new float[count][lanes];
      spareInts = new int[count][lanes];
    }
  }

  /** A place from 0 up is one of a kernel's ports, and one below 0 the complement of a spare. */
  final float[] floatsAt(int place, int[] ports) {
    return place >= 0 ? floats[ports[place]] : spareFloats[~place];
  }

  final int[] intsAt(int place, int[] ports) {
    return place >= 0 ? ints[ports[place]] : spareInts[~place];
  }
}
