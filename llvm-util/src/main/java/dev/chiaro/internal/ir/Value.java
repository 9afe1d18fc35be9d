package dev.chiaro.internal.ir;

/** An operand. */
public sealed interface Value permits Constant, Register, Root {
  Type type();
}
