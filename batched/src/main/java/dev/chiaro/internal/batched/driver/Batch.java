package dev.chiaro.internal.batched.driver;

import dev.chiaro.internal.batched.kernel.Workspace;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.Cancellation;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.Service;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One thread's state while it shades a batch.
 *
 * <p>Work is done only in the current <i>runs</i>: ranges of lanes, in whole granules, that hold
 * all the lanes of the innermost {@code where}. The runs of enclosing ones lie below on a stack.
 */
public final class Batch extends Workspace {
  private static final int STRIDE = 32;

  final Service[] services;
  final int[] arguments;
  final int[] results;
  final Cancellation cancellation;

  /** The points and the result columns of a call of a wide service. */
  final int[] points;

  final float[][] floatResults;
  final int[][] intResults;

  /** The argument columns of a call, and spare ones for those that are uniform. */
  final int[][] argumentColumns;

  private final List<int[]> spreads = new ArrayList<>();

  /** Pairs of first lane and end. The current ones are from {@code firstRun} to {@code endRun}. */
  int[] runs = new int[256];

  int firstRun;
  int endRun;
  private int granule;
  private final int[] noLanes;
  private final List<Spares> spares = new ArrayList<>();
  private int sparesTaken;

  public Batch(
      int floatSlots,
      int intSlots,
      int[] scalars,
      int lanes,
      List<Extern> externs,
      Linker linker,
      Cancellation cancellation) {
    super(floatSlots, intSlots, scalars);
    this.cancellation = cancellation;
    services = externs.stream().map(linker::link).toArray(Service[]::new);
    arguments = new int[Extern.widest(externs)];
    results = new int[arguments.length];
    points = new int[lanes];
    noLanes = new int[lanes];
    floatResults = new float[arguments.length][];
    intResults = new int[arguments.length][];
    argumentColumns = new int[arguments.length][];
  }

  /** Makes the first {@code count} lanes current, and puts them in the entry's mask. */
  public void start(int count, int newGranule, int[] mask) {
    granule = newGranule;
    firstRun = 0;
    endRun = 2;
    runs[0] = 0;
    runs[1] = padded(count);
    Arrays.fill(mask, 0, count, -1);
    Arrays.fill(mask, count, runs[1], 0);
  }

  /** The lanes of the granules that this many packed lanes take. */
  int padded(int count) {
    return (count + granule - 1) & -granule;
  }

  /** Pushes the one run of this many packed lanes. */
  void pushRun(int count) {
    reserveRuns(2);
    firstRun = endRun;
    runs[endRun++] = 0;
    runs[endRun++] = padded(count);
  }

  /**
   * Pushes the runs that hold the mask's lanes within the current ones. A short gap does not end a
   * run, since it costs less than finding it and a second call of each kernel.
   */
  void narrow(int[] mask) {
    reserveRuns(mask.length);
    int top = endRun;
    for (int run = firstRun; run < endRun; run += 2) {
      int end = runs[run + 1];
      int lane = nextActive(mask, runs[run], end);
      while (lane < end) {
        runs[top++] = lane & -granule;
        int probe;
        // Probes lie a stride apart, and one that finds a stride of idle lanes has found a gap.
        do {
          probe = Math.min(end, (lane & -granule) + STRIDE);
          lane = probe < end && mask[probe] != 0 ? probe : nextActive(mask, probe, end);
        } while (lane < end && lane - probe < STRIDE);
        while (mask[probe - 1] == 0) {
          probe--;
        }
        runs[top++] = padded(probe);
      }
    }
    firstRun = endRun;
    endRun = top;
  }

  private int nextActive(int[] mask, int from, int to) {
    int idle = Arrays.mismatch(mask, from, to, noLanes, from, to);
    return idle < 0 ? to : from + idle;
  }

  private void reserveRuns(int count) {
    if (runs.length < endRun + count) {
      runs = Arrays.copyOf(runs, 2 * (endRun + count));
    }
  }

  /** Spare columns that are this step's until {@link #returnSpares}. */
  Spares takeSpares(int count) {
    if (sparesTaken == spares.size()) {
      spares.add(new Spares(noLanes.length));
    }
    Spares taken = spares.get(sparesTaken++);
    taken.reserve(count);
    return taken;
  }

  void returnSpares() {
    sparesTaken--;
  }

  /** A column for one argument of a call, with the same value in a range of lanes. */
  int[] spread(int argument, int value, int from, int to) {
    while (spreads.size() <= argument) {
      spreads.add(new int[noLanes.length]);
    }
    Arrays.fill(spreads.get(argument), from, to, value);
    return spreads.get(argument);
  }

  /** One lane of a column, in the form that scalars have. */
  int get(Type.Scalar type, int slot, int lane) {
    if (type == Type.Scalar.FLOAT) {
      return Float.floatToRawIntBits(floats[slot][lane]);
    }
    return type == Type.Scalar.BOOL ? -ints[slot][lane] : ints[slot][lane];
  }

  void set(Type.Scalar type, int slot, int lane, int bits) {
    if (type == Type.Scalar.FLOAT) {
      floats[slot][lane] = Float.intBitsToFloat(bits);
    } else {
      ints[slot][lane] = type == Type.Scalar.BOOL ? -bits : bits;
    }
  }
}
