package dev.chiaro.internal.batched.driver;

import dev.chiaro.internal.ir.Primitive;

/**
 * The steps on scalars, which run once for a batch. A pointer is a scalar: the slot it addresses.
 */
@SuppressWarnings(
    "ArrayRecordComponent") // Steps are never compared, and arrays are quickest to walk.
public final class Uniforms {
  private Uniforms() {}

  /** {@code slots} holds the result and three operands for each primitive. */
  public record Compute(Primitive[] primitives, int[] slots) implements Step {
    @Override
    public int run(Batch batch) {
      int[] scalars = batch.scalars;
      for (int i = 0; i < primitives.length; i++) {
        int at = 4 * i;
        scalars[slots[at]] =
            primitives[i].evaluate(
                scalars[slots[at + 1]], scalars[slots[at + 2]], scalars[slots[at + 3]]);
      }
      return NEXT;
    }
  }

  public record Load(int result, int pointer) implements Step {
    @Override
    public int run(Batch batch) {
      batch.scalars[result] = batch.scalars[batch.scalars[pointer]];
      return NEXT;
    }
  }

  public record Store(int pointer, int value) implements Step {
    @Override
    public int run(Batch batch) {
      batch.scalars[batch.scalars[pointer]] = batch.scalars[value];
      return NEXT;
    }
  }

  public record Invoke(int extern, int[] arguments, int[] results) implements Step {
    @Override
    public int run(Batch batch) {
      for (int i = 0; i < arguments.length; i++) {
        batch.arguments[i] = batch.scalars[arguments[i]];
      }
      batch.services[extern].call(0, batch.arguments, batch.results);
      for (int i = 0; i < results.length; i++) {
        batch.scalars[results[i]] = batch.results[i];
      }
      return NEXT;
    }
  }
}
