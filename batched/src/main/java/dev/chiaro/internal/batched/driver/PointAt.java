package dev.chiaro.internal.batched.driver;

/** Points a slot that has no column of its own at the column that a scalar pointer addresses. */
public record PointAt(boolean floats, int slot, int pointer) implements Step {
  @Override
  public int run(Batch batch) {
    if (floats) {
      batch.floats[slot] = batch.floats[batch.scalars[pointer]];
    } else {
      batch.ints[slot] = batch.ints[batch.scalars[pointer]];
    }
    return NEXT;
  }
}
