package dev.chiaro.internal.batched.driver;

import dev.chiaro.internal.ir.Type;

/** A column's slot if the value is wide, and otherwise its index among the scalars. */
public record Operand(Type.Scalar type, boolean wide, int slot) {
  int get(Batch batch, int lane) {
    return wide ? batch.get(type, slot, lane) : batch.scalars[slot];
  }
}
