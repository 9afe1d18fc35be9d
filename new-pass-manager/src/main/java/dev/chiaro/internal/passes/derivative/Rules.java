package dev.chiaro.internal.passes.derivative;

import static dev.chiaro.internal.ir.Primitive.FADD;
import static dev.chiaro.internal.ir.Primitive.FDIV;
import static dev.chiaro.internal.ir.Primitive.FLE;
import static dev.chiaro.internal.ir.Primitive.FLIPSIGN;
import static dev.chiaro.internal.ir.Primitive.FLT;
import static dev.chiaro.internal.ir.Primitive.FMUL;
import static dev.chiaro.internal.ir.Primitive.FNEG;
import static dev.chiaro.internal.ir.Primitive.FSUB;
import static dev.chiaro.internal.ir.Primitive.SELECT;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.build.LlvmUtil;
import java.util.List;

/**
 * The derivative of each primitive. The constant zero is a true zero here: its products vanish,
 * even with an infinite factor.
 */
final class Rules {
  static final Constant ZERO = Constant.of(0f);

  private final LlvmUtil out;

  Rules(LlvmUtil out) {
    this.out = out;
  }

  /** The operands whose derivatives, if they are floats, the result's are made from. */
  static List<IrValue> sources(Instruction.Compute compute) {
    List<IrValue> operands = compute.operands();
    return switch (compute.primitive()) {
      case FLOOR -> List.of();
      case SLOPE -> operands.subList(0, 2);
      default -> operands;
    };
  }

  /**
   * One derivative of {@code result}, from operands {@code x} and their derivatives {@code d}. The
   * switch has no default, so that a primitive without a rule fails the build.
   */
  IrValue derive(Primitive primitive, List<IrValue> x, List<IrValue> d, IrValue result) {
    IrValue first = d.getFirst();
    return switch (primitive) {
      case FADD -> add(first, d.get(1));
      case FSUB -> subtract(first, d.get(1));
      case FMUL -> product(x, d);
      case FMA -> add(product(x, d), d.get(2));
      case FDIV ->
          scale(out.op(FDIV, Constant.of(1f), x.get(1)), subtract(first, scale(result, d.get(1))));
      case FNEG -> subtract(ZERO, first);
      case FABS -> out.op(SELECT, out.op(FLE, ZERO, x.getFirst()), first, subtract(ZERO, first));
      case FLIPSIGN -> first.equals(ZERO) ? ZERO : out.op(FLIPSIGN, first, x.get(1));
      case SQRT ->
          out.op(
              SELECT,
              out.op(FLT, ZERO, x.getFirst()),
              scale(out.op(FDIV, Constant.of(0.5f), result), first),
              ZERO);
      case SELECT -> out.op(SELECT, x.getFirst(), d.get(1), d.get(2));
      case SLOPE -> add(first, scale(x.get(2), d.get(1)));
      case FLOOR, ITOF, FROMBITS -> ZERO;
      // These give no float.
      case FEQ, FLT, FLE, EQ, LT, LE, STREQ, BAND, BOR, NOT, BITS, FTOI -> ZERO;
      case ADD, SUB, MUL, DIV, REM, AND, OR, XOR, SHL, ASHR, LSHR, ROTL, MIN, MAX -> ZERO;
      case DX, DY, DUAL, SPLAT, TOMASK, FROMMASK, FIRST, ANY ->
          throw new IrException("'" + primitive + "' has no derivative to work out");
    };
  }

  private IrValue product(List<IrValue> x, List<IrValue> d) {
    return add(scale(x.get(0), d.get(1)), scale(x.get(1), d.get(0)));
  }

  private IrValue scale(IrValue factor, IrValue derivative) {
    return derivative.equals(ZERO) ? ZERO : out.op(FMUL, factor, derivative);
  }

  private IrValue add(IrValue a, IrValue b) {
    return a.equals(ZERO) ? b : b.equals(ZERO) ? a : out.op(FADD, a, b);
  }

  private IrValue subtract(IrValue a, IrValue b) {
    return b.equals(ZERO) ? a : a.equals(ZERO) ? out.op(FNEG, b) : out.op(FSUB, a, b);
  }
}
