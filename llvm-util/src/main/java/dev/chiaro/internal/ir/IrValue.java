package dev.chiaro.internal.ir;

/** An operand. */
public sealed interface IrValue permits Constant, Register, Root {
  Type type();
}
