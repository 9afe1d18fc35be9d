package dev.chiaro.internal.batched.driver;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Runs a costly step on just the lanes of a sparse mask, moved to the front of spare columns. The
 * step must not care which lane a point is in.
 */
public final class Packer {
  /** What finding a lane in the mask, and moving one value, cost in vector operations a lane. */
  private static final int SCAN_COST = 16;

  private static final int MOVE_COST = 20;

  /** The least weight at which packing for one run can pay. */
  public static final int LEAST_WEIGHT = 4 * SCAN_COST;

  private final long weight;

  /** The inputs, and then the other outputs. */
  private final Operand[] columns;

  private final int inputCount;
  private final int[] outputPlaces;

  /**
   * For a step of about {@code weight} vector operations.
   *
   * @param inputs the columns from outside that it reads
   * @param outputs the columns that it writes for later steps
   */
  public Packer(long weight, Set<Operand> inputs, Set<Operand> outputs) {
    this.weight = weight;
    Set<Operand> all = new LinkedHashSet<>(inputs);
    all.addAll(outputs);
    columns = all.toArray(new Operand[0]);
    inputCount = inputs.size();
    outputPlaces =
        IntStream.range(0, columns.length).filter(i -> outputs.contains(columns[i])).toArray();
  }

  /**
   * What a run of the step wastes on the current runs, if {@code count} of their lanes are active.
   */
  long waste(Batch batch, int count) {
    return (BusyLanes.lanes(batch.runs) - BusyLanes.lanes(BusyLanes.holding(count))) * weight;
  }

  /** What it takes to pack those lanes and to put them back. */
  long cost(Batch batch, int count) {
    return (long) BusyLanes.lanes(batch.runs) * SCAN_COST
        + (long) count * (inputCount + outputPlaces.length) * MOVE_COST;
  }

  int run(Step step, Batch batch, int[] active, int count) {
    SpareColumns spares = batch.takeSpares(columns.length);
    int runs = batch.runs;
    int found = 0;
    for (int left = runs; left != 0; left = BusyLanes.rest(left)) {
      found = spares.find(active, BusyLanes.start(left), BusyLanes.end(left), found);
    }
    for (int i = 0; i < inputCount; i++) {
      spares.gather(i, batch, columns[i], count);
    }
    exchange(batch, spares);
    batch.runs = BusyLanes.holding(count);
    int outcome;
    try {
      outcome = step.run(batch);
    } finally {
      batch.runs = runs;
      exchange(batch, spares);
      batch.returnSpares();
    }
    for (int place : outputPlaces) {
      spares.scatter(place, batch, columns[place], count);
    }
    return outcome;
  }

  private void exchange(Batch batch, SpareColumns spares) {
    for (int i = 0; i < columns.length; i++) {
      spares.exchange(i, batch, columns[i]);
    }
  }
}
