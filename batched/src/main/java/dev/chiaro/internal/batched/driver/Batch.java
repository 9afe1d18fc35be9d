package dev.chiaro.internal.batched.driver;

import dev.chiaro.internal.batched.kernel.Workspace;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.Cancellation;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.Service;
import java.util.Arrays;
import java.util.List;

/**
 * One thread's state while it shades a batch.
 *
 * <p>Work is done only in the current <i>runs</i>: ranges of lanes, in whole granules, that hold
 * all the lanes of the innermost {@code where}. The runs of enclosing ones lie below on a stack.
 */
public final class Batch extends Workspace {
  final Service[] services;
  final int[] arguments;
  final int[] results;
  final Cancellation cancellation;

  /** The points and the result columns of a call of a wide service. */
  final int[] points;

  final float[][] floatResults;
  final int[][] intResults;

  /** Pairs of first lane and end. The current ones are from {@code firstRun} to {@code endRun}. */
  int[] runs = new int[256];

  int firstRun;
  int endRun;
  private int granule;

  public Batch(
      int floatSlots,
      int intSlots,
      int[] scalars,
      int lanes,
      List<Extern> externs,
      Linker linker,
      Cancellation cancellation) {
    super(floatSlots, intSlots, scalars, lanes);
    this.cancellation = cancellation;
    services = externs.stream().map(linker::link).toArray(Service[]::new);
    arguments = new int[Extern.widest(externs)];
    results = new int[arguments.length];
    points = new int[lanes];
    floatResults = new float[arguments.length][];
    intResults = new int[arguments.length][];
  }

  /** Makes the first {@code count} lanes current, and puts them in the entry's mask. */
  public void start(int count, int newGranule, int[] mask) {
    granule = newGranule;
    firstRun = 0;
    endRun = 2;
    runs[0] = 0;
    runs[1] = Math.ceilDiv(count, granule) * granule;
    Arrays.fill(mask, 0, count, -1);
    Arrays.fill(mask, count, runs[1], 0);
  }

  /** Pushes the runs of those granules in the current ones that hold a lane of the mask. */
  void narrow(int[] mask) {
    if (runs.length < endRun + mask.length) {
      runs = Arrays.copyOf(runs, 2 * (endRun + mask.length));
    }
    int[] stack = runs;
    int step = granule;
    int top = endRun;
    for (int run = firstRun; run < endRun; run += 2) {
      int open = -1;
      for (int lane = stack[run]; lane < stack[run + 1]; lane += step) {
        if (holdsAny(mask, lane, step)) {
          if (open != lane) {
            stack[top] = lane;
            top += 2;
          }
          open = lane + step;
          stack[top - 1] = open;
        }
      }
    }
    firstRun = endRun;
    endRun = top;
  }

  private static boolean holdsAny(int[] mask, int from, int count) {
    // Neighbouring points mostly agree, so the first four usually settle it.
    for (int lane = from; lane < from + count; lane += 4) {
      if ((mask[lane] | mask[lane + 1] | mask[lane + 2] | mask[lane + 3]) != 0) {
        return true;
      }
    }
    return false;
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
