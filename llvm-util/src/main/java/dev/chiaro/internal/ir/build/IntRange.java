package dev.chiaro.internal.ir.build;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Register;
import java.util.List;

/**
 * Bounds of a scalar int, as far as its last few operations show. They drop the clamp and the check
 * of an index such as {@code i & 15}.
 */
public record IntRange(long least, long most) {
  private static final IntRange ANY = new IntRange(Integer.MIN_VALUE, Integer.MAX_VALUE);
  private static final int DEPTH = 4;

  public static IntRange of(IrValue value) {
    return of(value, DEPTH);
  }

  public boolean isWithin(int first, int last) {
    return least >= first && most <= last;
  }

  private static IntRange of(IrValue value, int depth) {
    if (value instanceof Constant constant) {
      return new IntRange(constant.bits(), constant.bits());
    }
    if (depth == 0
        || !(value instanceof Register register
            && register.definition() instanceof Instruction.Compute compute)) {
      return ANY;
    }
    List<IrValue> operands = compute.operands();
    return switch (compute.primitive()) {
      case SELECT -> of(operands.get(1), depth - 1).or(of(operands.get(2), depth - 1));
      case ADD, SUB, AND, MIN, MAX, REM, DIV, ASHR, LSHR -> {
        IntRange a = of(operands.getFirst(), depth - 1);
        IntRange result = a.apply(compute, of(operands.get(1), depth - 1));
        // A result that may have wrapped can be anything.
        yield result.least < ANY.least || result.most > ANY.most ? ANY : result;
      }
      default -> ANY;
    };
  }

  private IntRange apply(Instruction.Compute compute, IntRange b) {
    boolean isConstant = b.least == b.most;
    int count = (int) b.least & (Integer.SIZE - 1);
    return switch (compute.primitive()) {
      case ADD -> new IntRange(least + b.least, most + b.most);
      case SUB -> new IntRange(least - b.most, most - b.least);
      case AND -> b.least >= 0 ? new IntRange(0, b.most) : least >= 0 ? new IntRange(0, most) : ANY;
      case MIN -> new IntRange(Math.min(least, b.least), Math.min(most, b.most));
      case MAX -> new IntRange(Math.max(least, b.least), Math.max(most, b.most));
      case REM -> b.least > 0 ? new IntRange(least >= 0 ? 0 : 1 - b.most, b.most - 1) : ANY;
      case DIV -> isConstant && b.least > 0 ? new IntRange(least / b.least, most / b.least) : ANY;
      case ASHR -> isConstant ? new IntRange(least >> count, most >> count) : ANY;
      case LSHR -> isConstant ? new IntRange(0, 0xffff_ffffL >> count) : ANY;
      default -> ANY;
    };
  }

  private IntRange or(IntRange other) {
    return new IntRange(Math.min(least, other.least), Math.max(most, other.most));
  }
}
