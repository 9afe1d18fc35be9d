package dev.chiaro.internal.batched.driver;

import dev.chiaro.internal.ir.exec.LaneCall;
import dev.chiaro.internal.ir.exec.LaneService;
import java.util.Arrays;

/** Shows a {@link LaneService} the columns of one call. */
final class ColumnCall implements LaneCall {
  private final Batch batch;
  private final int[] lanes;
  private Operand[] arguments = {};

  /** A result may share an argument's column, so results wait here until the service is done. */
  private int[] answers = {};

  private boolean isUniform;
  private int count;

  ColumnCall(Batch batch, int capacity) {
    this.batch = batch;
    lanes = new int[capacity];
  }

  void make(
      LaneService service,
      Operand[] in,
      Operand[] out,
      boolean uniform,
      int[] active,
      int from,
      int to) {
    arguments = in;
    isUniform = uniform;
    count = 0;
    for (int lane = from; lane < to; lane++) {
      if (active[lane] != 0) {
        lanes[count++] = lane;
      }
    }
    if (answers.length < count * out.length) {
      answers = new int[lanes.length * out.length];
    }
    Arrays.fill(answers, 0, count * out.length, 0);
    if (count > 0) {
      service.call(this);
    }
    for (int position = 0; position < out.length; position++) {
      for (int i = 0; i < count; i++) {
        batch.set(
            out[position].type(), out[position].slot(), lanes[i], answers[position * count + i]);
      }
    }
  }

  @Override
  public int count() {
    return count;
  }

  @Override
  public int point(int i) {
    return lanes[i];
  }

  @Override
  public boolean isUniform() {
    return isUniform;
  }

  @Override
  public int argument(int i, int position) {
    return arguments[position].get(batch, lanes[i]);
  }

  @Override
  public void result(int i, int position, int bits) {
    answers[position * count + i] = bits;
  }
}
