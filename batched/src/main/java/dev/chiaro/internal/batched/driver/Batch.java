package dev.chiaro.internal.batched.driver;

import dev.chiaro.internal.batched.kernel.KernelMemory;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.Service;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One thread's state while it shades a batch.
 *
 * <p>Work is done only in the current {@link BusyLanes}, which hold all the lanes of the innermost
 * {@code where}.
 */
public final class Batch extends KernelMemory {
  // The longest gaps, in granules, that cost less to work through than a second call of each
  // kernel.
  private static final int FUSED_GAP = 1;
  private static final int LOOPS_GAP = 7;

  final Service[] services;
  final int[] arguments;
  final int[] results;
  final CancelFlag cancellation;

  final ColumnCall laneCall;
  private final int capacity;

  /** The result columns of a call of a {@link ColumnService}. */
  final float[][] floatResults;

  final int[][] intResults;

  /** The argument columns of a call, and spare ones for those that are uniform. */
  final int[][] argumentColumns;

  private final List<int[]> spreads = new ArrayList<>();

  int runs;
  private int gap;
  private final List<SpareColumns> spares = new ArrayList<>();
  private int sparesTaken;

  public Batch(
      int floatSlots,
      int intSlots,
      int[] scalars,
      int lanes,
      List<Extern> externs,
      Linker linker,
      CancelFlag cancellation) {
    super(floatSlots, intSlots, scalars);
    this.cancellation = cancellation;
    services = externs.stream().map(linker::link).toArray(Service[]::new);
    arguments = new int[Extern.widest(externs)];
    results = new int[arguments.length];
    capacity = lanes;
    laneCall = new ColumnCall(this, lanes);
    floatResults = new float[arguments.length][];
    intResults = new int[arguments.length][];
    argumentColumns = new int[arguments.length][];
  }

  /** Makes the first {@code count} lanes current, and puts them in the entry's mask. */
  public void start(int count, boolean isFused, int[] mask) {
    gap = isFused ? FUSED_GAP : LOOPS_GAP;
    runs = BusyLanes.holding(count);
    Arrays.fill(mask, 0, count, -1);
    Arrays.fill(mask, count, BusyLanes.lanes(runs), 0);
  }

  /** Cuts the current runs down to those that hold a mask's lanes, and counts the lanes. */
  int narrow(int[] mask) {
    long found = 0;
    for (int left = runs; left != 0; left = BusyLanes.rest(left)) {
      found += BusyLanes.scan(mask, BusyLanes.start(left), BusyLanes.end(left));
    }
    runs &= BusyLanes.joined((int) found, gap);
    return (int) (found >>> Integer.SIZE);
  }

  /** Spare columns that are this step's until {@link #returnSpares}. */
  SpareColumns takeSpares(int count) {
    if (sparesTaken == spares.size()) {
      spares.add(new SpareColumns(capacity));
    }
    SpareColumns taken = spares.get(sparesTaken++);
    taken.reserve(count);
    return taken;
  }

  void returnSpares() {
    sparesTaken--;
  }

  /** A column for one argument of a call, with the same value in a range of lanes. */
  int[] spread(int argument, int value, int from, int to) {
    while (spreads.size() <= argument) {
      spreads.add(new int[capacity]);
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
