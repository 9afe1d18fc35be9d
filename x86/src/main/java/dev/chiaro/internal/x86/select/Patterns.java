package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Register;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks at how a value was computed. A splat of a constant counts as that constant. */
final class Patterns {
  private Patterns() {}

  static Instruction.@Nullable Compute definition(IrValue value) {
    return value instanceof Register register
            && register.definition() instanceof Instruction.Compute compute
        ? compute
        : null;
  }

  /** The operands of the primitive that gives a value, or none if it is another. */
  static List<IrValue> match(IrValue value, Primitive primitive) {
    Instruction.Compute compute = definition(value);
    return compute != null && compute.primitive() == primitive ? compute.operands() : List.of();
  }

  static @Nullable Constant constant(IrValue value) {
    List<IrValue> splat = match(value, Primitive.SPLAT);
    return (splat.isEmpty() ? value : splat.getFirst()) instanceof Constant constant
        ? constant
        : null;
  }

  static boolean is(IrValue value, int bits) {
    Constant constant = constant(value);
    return constant != null && constant.bits() == bits;
  }

  /** Whether two values are the same, though they may be two splats of it. */
  static boolean same(IrValue a, IrValue b) {
    List<IrValue> splat = match(a, Primitive.SPLAT);
    return a.equals(b) || (!splat.isEmpty() && splat.equals(match(b, Primitive.SPLAT)));
  }

  /**
   * The float that a select converts as the processor does, or null. That is {@code x < 2^31 ?
   * ftoi(x) : MIN_VALUE}.
   */
  static @Nullable IrValue truncated(List<IrValue> select) {
    List<IrValue> conversion = match(select.get(1), Primitive.FTOI);
    List<IrValue> test = match(select.getFirst(), Primitive.FLT);
    return !conversion.isEmpty()
            && !test.isEmpty()
            && is(select.get(2), Integer.MIN_VALUE)
            && test.getFirst().equals(conversion.getFirst())
            && is(test.get(1), Float.floatToRawIntBits(0x1p31f))
        ? test.getFirst()
        : null;
  }

  /**
   * Whether a float is sure to be a number below 2^31. It is if it was raised to a constant, which
   * removes NaN, and its bits were then lowered to those of a positive one.
   */
  static boolean isConfined(IrValue value) {
    List<IrValue> lowered = match(first(value, Primitive.FROMBITS), Primitive.MIN);
    Constant top = lowered.isEmpty() ? null : constant(lowered.get(1));
    if (top == null || top.bits() < 0 || !(top.asFloat() < 0x1p31f)) {
      return false;
    }
    List<IrValue> raised = match(first(lowered.getFirst(), Primitive.BITS), Primitive.SELECT);
    List<IrValue> test = raised.isEmpty() ? raised : match(raised.getFirst(), Primitive.FLE);
    Constant bottom = test.isEmpty() ? null : constant(raised.get(2));
    return bottom != null && !Float.isNaN(bottom.asFloat()) && test.get(1).equals(raised.get(1));
  }

  private static IrValue first(IrValue value, Primitive primitive) {
    List<IrValue> operands = match(value, primitive);
    return operands.isEmpty() ? Constant.FALSE : operands.getFirst();
  }
}
