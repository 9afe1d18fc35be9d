package dev.chiaro.internal.batched.driver;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Runs a costly step on just the lanes of a sparse mask, moved to the front of spare columns. The
 * step must not care which lane a point is in.
 */
public final class Packed implements Step {
  /** What finding a lane in the mask, and moving one value, cost in vector operations a lane. */
  private static final int SCAN_COST = 16;

  private static final int MOVE_COST = 20;

  /** The least weight at which packing can pay. */
  public static final int LEAST_WEIGHT = 4 * SCAN_COST;

  private final Step body;
  private final int mask;
  private final long weight;

  /** The inputs, and then the other outputs. */
  private final Operand[] columns;

  private final int inputCount;
  private final int[] outputPlaces;

  /**
   * Wraps a step of about {@code weight} vector operations.
   *
   * @param inputs the columns from outside that it reads
   * @param outputs the columns that it writes for later steps
   */
  public Packed(Step body, int mask, long weight, Set<Operand> inputs, Set<Operand> outputs) {
    this.body = body;
    this.mask = mask;
    this.weight = weight;
    Set<Operand> all = new LinkedHashSet<>(inputs);
    all.addAll(outputs);
    columns = all.toArray(new Operand[0]);
    inputCount = inputs.size();
    outputPlaces =
        IntStream.range(0, columns.length).filter(i -> outputs.contains(columns[i])).toArray();
  }

  @Override
  public int run(Batch batch) {
    int[] active = batch.ints[mask];
    int lanes = 0;
    int count = 0;
    for (int run = batch.firstRun; run < batch.endRun; run += 2) {
      lanes += batch.runs[run + 1] - batch.runs[run];
      count += count(active, batch.runs[run], batch.runs[run + 1]);
    }
    long saved = (lanes - batch.padded(count)) * weight;
    long cost =
        (long) lanes * SCAN_COST + (long) count * (inputCount + outputPlaces.length) * MOVE_COST;
    return saved > cost && count > 0 ? pack(batch, active, count) : body.run(batch);
  }

  private static int count(int[] active, int from, int to) {
    int count = 0;
    for (int lane = from; lane < to; lane++) {
      count -= active[lane];
    }
    return count;
  }

  private int pack(Batch batch, int[] active, int count) {
    Spares spares = batch.takeSpares(columns.length);
    int firstRun = batch.firstRun;
    int endRun = batch.endRun;
    int found = 0;
    for (int run = firstRun; run < endRun; run += 2) {
      for (int lane = batch.runs[run]; lane < batch.runs[run + 1]; lane++) {
        spares.origins[found] = lane;
        found -= active[lane];
      }
    }
    for (int i = 0; i < inputCount; i++) {
      spares.gather(i, batch, columns[i], count);
    }
    exchange(batch, spares);
    batch.pushRun(count);
    int outcome;
    try {
      outcome = body.run(batch);
    } finally {
      batch.firstRun = firstRun;
      batch.endRun = endRun;
      exchange(batch, spares);
      batch.returnSpares();
    }
    for (int place : outputPlaces) {
      spares.scatter(place, batch, columns[place], count);
    }
    return outcome;
  }

  private void exchange(Batch batch, Spares spares) {
    for (int i = 0; i < columns.length; i++) {
      spares.exchange(i, batch, columns[i]);
    }
  }
}
