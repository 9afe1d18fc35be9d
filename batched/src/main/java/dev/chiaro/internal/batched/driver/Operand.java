package dev.chiaro.internal.batched.driver;

import dev.chiaro.internal.ir.Type;

/** A column's slot if the value is wide, and otherwise its index among the scalars. */
public record Operand(Type.Scalar type, boolean wide, int slot) {
  // Written out because the generated forms are slow until the JIT has compiled them.
  @Override
  public boolean equals(Object other) {
    return other instanceof Operand that
        && type == that.type
        && wide == that.wide
        && slot == that.slot;
  }

  @Override
  public int hashCode() {
    return slot;
  }

  int get(Batch batch, int lane) {
    return wide ? batch.get(type, slot, lane) : batch.scalars[slot];
  }
}
