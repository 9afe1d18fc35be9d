package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Condition;
import dev.chiaro.internal.x86.encode.Opcode;
import dev.chiaro.internal.x86.encode.Size;
import java.util.BitSet;
import java.util.List;

/** The primitives on scalar ints, strings and bools, in general registers. */
final class GeneralPrimitives {
  /** How far before a float its bits may be worked on and still stay in their vector register. */
  private static final int REACH = 4;

  private final StepBuilder code;
  private final SelectedValues values;
  private final Conditions conditions;
  private final BitSet towardFloat = new BitSet();

  GeneralPrimitives(StepBuilder code, SelectedValues values, Function function) {
    this.code = code;
    this.values = values;
    conditions = new Conditions(code, values);
    function
        .body()
        .forEachInstruction(
            instruction -> {
              if (instruction instanceof Instruction.Compute compute
                  && (compute.primitive() == Primitive.FROMBITS
                      || compute.primitive() == Primitive.ITOF)) {
                markTowardFloat(compute.operands().getFirst(), REACH);
              }
            });
  }

  private void markTowardFloat(IrValue value, int reach) {
    Instruction.Compute compute = reach == 0 ? null : Patterns.definition(value);
    if (compute != null && compute.result().type() == Type.Scalar.INT) {
      towardFloat.set(compute.result().id());
      for (IrValue operand : compute.operands()) {
        markTowardFloat(operand, reach - 1);
      }
    }
  }

  /** Chooses for a primitive on scalars, unless it is better done in a vector register. */
  boolean select(Instruction.Compute compute) {
    List<IrValue> in = compute.operands();
    IrValue a = in.getFirst();
    IrValue b = in.getLast();
    Register result = compute.result();
    if (result.type() == Type.Scalar.FLOAT || prefersLane(compute)) {
      return false;
    }
    Temp word =
        switch (compute.primitive()) {
          case ADD -> update(Opcode.ADD, Opcode.ADD_BY, a, b);
          case SUB -> code.general(Opcode.SUB, 0, values.general(a), values.general(b));
          case MUL -> update(Opcode.IMUL, Opcode.IMUL_BY, a, b);
          case AND, BAND -> update(Opcode.AND, Opcode.AND_BY, a, b);
          case OR, BOR -> update(Opcode.OR, Opcode.OR_BY, a, b);
          case XOR -> update(Opcode.XOR, Opcode.XOR_BY, a, b);
          case NOT -> code.general(Opcode.XOR_BY, 1, values.general(a));
          case SHL -> shift(Opcode.SHLX, Opcode.SHL_BY, a, b);
          case LSHR -> shift(Opcode.SHRX, Opcode.SHR_BY, a, b);
          case ASHR -> shift(Opcode.SARX, Opcode.SAR_BY, a, b);
          case ROTL -> rotate(values.general(a), values.general(b));
          case MIN -> choose(values.general(a), values.general(b), Condition.GREATER);
          case MAX -> choose(values.general(a), values.general(b), Condition.LESS);
          case DIV, REM ->
              b instanceof Constant divisor && divisor.bits() > 1
                  ? divide(values.general(a), divisor.bits(), compute.primitive() == Primitive.REM)
                  : null;
          case SELECT -> select(a, in.get(1), b);
          default -> null;
        };
    if (word != null) {
      values.define(result, word);
    }
    return word != null || isLeftToFlags(compute.primitive());
  }

  private static boolean isLeftToFlags(Primitive primitive) {
    return switch (primitive) {
      case EQ, STREQ, LT, LE, ANY -> true;
      default -> false;
    };
  }

  private boolean prefersLane(Instruction.Compute compute) {
    List<IrValue> in = compute.operands();
    return switch (compute.primitive()) {
      case NOT, BAND, BOR -> values.isInLane(in.getFirst()) && values.isInLane(in.getLast());
      case ADD, SUB, AND, OR, XOR, MIN, MAX, SHL, LSHR, ASHR ->
          towardFloat.get(compute.result().id())
              && (values.isInLane(in.getFirst()) || values.isInLane(in.getLast()));
      case SELECT ->
          Patterns.truncated(in) != null
              || (towardFloat.get(compute.result().id()) && values.isInLane(in.getFirst()));
      default -> false;
    };
  }

  private Temp update(Opcode opcode, Opcode byConstant, IrValue a, IrValue b) {
    return b instanceof Constant constant
        ? code.general(byConstant, constant.bits(), values.general(a))
        : code.general(opcode, 0, values.general(a), values.general(b));
  }

  private Temp shift(Opcode opcode, Opcode byConstant, IrValue a, IrValue count) {
    return count instanceof Constant constant
        ? code.general(byConstant, constant.bits() & 31, values.general(a))
        : code.general(opcode, 0, values.general(a), values.general(count));
  }

  private Temp rotate(Temp a, Temp count) {
    if (count.isConstant) {
      return code.general(Opcode.RORX, -count.bits & 31, a);
    }
    Temp low = code.general(Opcode.SHRX, 0, a, code.general(Opcode.NEG, 0, count));
    return code.general(Opcode.OR, 0, code.general(Opcode.SHLX, 0, a, count), low);
  }

  /** The second if the first compares with it so, and else the first. */
  Temp choose(Temp a, Temp b, Condition condition) {
    code.compareInts(a, b);
    return code.choose(condition, b, a);
  }

  private Temp select(IrValue condition, IrValue yes, IrValue no) {
    if (Patterns.is(yes, 1) && Patterns.is(no, 0)) {
      return values.general(condition);
    }
    Temp first = values.general(no);
    Temp second = values.general(yes);
    return code.choose(conditions.test(condition), second, first);
  }

  /**
   * Multiplies by the rounded-up reciprocal, as in Granlund and Montgomery's paper. The 64-bit
   * values are each read by the very next step, so they are never stored.
   */
  private Temp divide(Temp dividend, int divisor, boolean givesRemainder) {
    int shift = 31 + Integer.SIZE - Integer.numberOfLeadingZeros(divisor - 1);
    Temp factor = code.constant(Temp.Kind.GENERAL, (int) ((1L << shift) / divisor + 1));
    Temp extended = code.compute(Opcode.MOVSXD, Size.QWORD, Temp.Kind.GENERAL, 0, dividend);
    Temp product = code.compute(Opcode.IMUL, Size.QWORD, Temp.Kind.GENERAL, 0, extended, factor);
    Temp floor = code.compute(Opcode.SAR_BY, Size.QWORD, Temp.Kind.GENERAL, shift, product);
    Temp quotient = code.general(Opcode.SUB, 0, floor, code.general(Opcode.SAR_BY, 31, dividend));
    return givesRemainder
        ? code.general(Opcode.SUB, 0, dividend, code.general(Opcode.IMUL_BY, divisor, quotient))
        : quotient;
  }
}
