package dev.chiaro.internal.batched.driver;

import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.ColumnService;
import dev.chiaro.internal.ir.exec.LaneService;
import dev.chiaro.internal.ir.exec.Service;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The steps that go lane by lane through a mask. Masked gathers and scatters box their vectors on
 * AVX2, and a service takes one point at a time.
 */
public abstract sealed class PerLane implements Step {
  private final int mask;

  PerLane(int mask) {
    this.mask = mask;
  }

  @Override
  public final int run(Batch batch) {
    for (int left = batch.runs; left != 0; left = BusyLanes.rest(left)) {
      range(batch, batch.ints[mask], BusyLanes.start(left), BusyLanes.end(left));
    }
    return NEXT;
  }

  abstract void range(Batch batch, int[] active, int from, int to);

  /**
   * Reads an array that all lanes share. {@code pointer} is a scalar and {@code index} a column.
   */
  public static final class GatherShared extends PerLane {
    private final Operand result;
    private final int pointer;
    private final int index;

    public GatherShared(Operand result, int pointer, int index, int mask) {
      super(mask);
      this.result = result;
      this.pointer = pointer;
      this.index = index;
    }

    @Override
    void range(Batch batch, int[] active, int from, int to) {
      int[] scalars = batch.scalars;
      int[] indices = batch.ints[index];
      int base = scalars[pointer];
      // An idle lane reads element 0, which saves a branch.
      if (result.type() == Type.Scalar.FLOAT) {
        float[] column = batch.floats[result.slot()];
        for (int lane = from; lane < to; lane++) {
          column[lane] = Float.intBitsToFloat(scalars[base + (indices[lane] & active[lane])]);
        }
      } else {
        for (int lane = from; lane < to; lane++) {
          batch.set(
              result.type(), result.slot(), lane, scalars[base + (indices[lane] & active[lane])]);
        }
      }
    }
  }

  /** Moves each lane between a column and that lane's own element of an array of columns. */
  public static final class Indexed extends PerLane {
    private final boolean writes;
    private final Operand value;
    private final int pointer;
    private final int index;

    public Indexed(boolean writes, Operand value, int pointer, int index, int mask) {
      super(mask);
      this.writes = writes;
      this.value = value;
      this.pointer = pointer;
      this.index = index;
    }

    @Override
    void range(Batch batch, int[] active, int from, int to) {
      int[] indices = batch.ints[index];
      int base = batch.scalars[pointer];
      if (value.type() == Type.Scalar.FLOAT) {
        move(batch.floats, base, indices, active, from, to);
      } else {
        move(batch.ints, base, indices, active, from, to);
      }
    }

    /** An idle lane reads element 0, or writes its value to itself, which saves a branch. */
    private void move(float[][] table, int base, int[] indices, int[] active, int from, int to) {
      int slot = value.slot();
      float[] column = table[slot];
      if (writes) {
        for (int lane = from; lane < to; lane++) {
          table[slot + ((base + indices[lane] - slot) & active[lane])][lane] = column[lane];
        }
      } else {
        for (int lane = from; lane < to; lane++) {
          column[lane] = table[base + (indices[lane] & active[lane])][lane];
        }
      }
    }

    private void move(int[][] table, int base, int[] indices, int[] active, int from, int to) {
      int slot = value.slot();
      int[] column = table[slot];
      if (writes) {
        for (int lane = from; lane < to; lane++) {
          table[slot + ((base + indices[lane] - slot) & active[lane])][lane] = column[lane];
        }
      } else {
        for (int lane = from; lane < to; lane++) {
          column[lane] = table[base + (indices[lane] & active[lane])][lane];
        }
      }
    }
  }

  public static final class Invoke extends PerLane {
    private final int extern;
    private final Operand[] arguments;
    private final Operand[] results;

    /** The positions of the arguments that differ from lane to lane. */
    private final int[] varying;

    public Invoke(int extern, List<Operand> arguments, List<Operand> results, int mask) {
      super(mask);
      this.extern = extern;
      this.arguments = arguments.toArray(new Operand[0]);
      this.results = results.toArray(new Operand[0]);
      varying = IntStream.range(0, arguments.size()).filter(i -> arguments.get(i).wide()).toArray();
    }

    @Override
    void range(Batch batch, int[] active, int from, int to) {
      Service service = batch.services[extern];
      if (service instanceof ColumnService byColumns) {
        callColumns(byColumns, batch, active, from, to);
        return;
      }
      if (service instanceof LaneService all) {
        batch.laneCall.make(all, arguments, results, varying.length == 0, active, from, to);
        return;
      }
      for (int i = 0; i < arguments.length; i++) {
        batch.arguments[i] = arguments[i].get(batch, from);
      }

      for (int lane = from; lane < to; lane++) {
        if (active[lane] != 0) {
          for (int i : varying) {
            batch.arguments[i] = arguments[i].get(batch, lane);
          }
          service.call(lane, batch.arguments, batch.results);
          for (int i = 0; i < results.length; i++) {
            batch.set(results[i].type(), results[i].slot(), lane, batch.results[i]);
          }
        }
      }
    }

    private void callColumns(ColumnService service, Batch batch, int[] active, int from, int to) {
      int[][] columns = batch.argumentColumns;
      for (int i = 0; i < arguments.length; i++) {
        if (arguments[i].wide()) {
          columns[i] = batch.ints[arguments[i].slot()];
        } else {
          columns[i] = batch.spread(i, arguments[i].get(batch, from), from, to);
        }
      }
      for (int i = 0; i < results.length; i++) {
        if (results[i].type() == Type.Scalar.FLOAT) {
          batch.floatResults[i] = batch.floats[results[i].slot()];
        } else {
          batch.intResults[i] = batch.ints[results[i].slot()];
        }
      }
      service.call(active, from, to, columns, batch.floatResults, batch.intResults);
    }
  }
}
