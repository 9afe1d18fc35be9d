package dev.chiaro.internal.ir.llvm;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Type.Scalar;
import java.util.List;

/**
 * Prints a primitive. Where LLVM's instruction is partial, the text around it makes it total.
 *
 * @param shape the result's type, whose lanes the operands share
 */
record LlvmPrimitives(LlvmText code, Type shape) {

  LlvmOperand print(Instruction.Compute compute, List<LlvmOperand> operands) {
    Primitive primitive = compute.primitive();
    LlvmOperand a = operands.getFirst();
    LlvmOperand b = operands.get(Math.min(1, operands.size() - 1));
    return switch (primitive) {
      case FADD, FSUB, FMUL, FDIV, ADD, SUB, MUL, AND, OR, XOR ->
          code.binary(primitive.toString(), a, b);
      case FABS, SQRT, FLOOR, FMA ->
          code.external(a.type(), intrinsic(primitive), operands.toArray(LlvmOperand[]::new));
      case FNEG -> flip(a, integer(Integer.MIN_VALUE));
      case FLIPSIGN -> flip(a, code.binary("and", b, integer(Integer.MIN_VALUE)));
      case FEQ -> compare("fcmp oeq", a, b);
      case FLT -> compare("fcmp olt", a, b);
      case FLE -> compare("fcmp ole", a, b);
      case DIV -> {
        LlvmOperand traps = traps(b);
        yield code.select(traps, code.binary("mul", a, b), divide("sdiv", a, b, traps));
      }
      case REM -> divide("srem", a, b, traps(b));
      case SHL, ASHR, LSHR -> shift(primitive.toString(), a, b);
      case ROTL ->
          code.binary(
              "or", shift("shl", a, b), shift("lshr", a, code.binary("sub", integer(0), b)));
      case MIN -> code.select(compare("icmp slt", a, b), a, b);
      case MAX -> code.select(compare("icmp sgt", a, b), a, b);
      case EQ, STREQ -> compare("icmp eq", a, b);
      case LT -> compare("icmp slt", a, b);
      case LE -> compare("icmp sle", a, b);
      case BAND -> code.binary("and", a, b);
      case BOR -> code.binary("or", a, b);
      case NOT -> code.binary("xor", a, code.unit.constant(shape, Constant.TRUE));
      case SELECT -> code.select(a, b, operands.getLast());
      case BITS, FROMBITS -> code.cast("bitcast", a, LlvmTypes.value(shape));
      case ITOF -> code.cast("sitofp", a, LlvmTypes.value(shape));
      case FTOI -> saturate(a);
      case DX, DY ->
          throw new IrException("'" + primitive + "' has no value until 'differentiate' has run");
      case DUAL, SLOPE, TOMASK, FROMMASK -> a;
      case SPLAT -> code.splat(shape, a);
      case FIRST -> code.value(LlvmTypes.value(shape), "extractelement " + a + ", i32 0");
      case ANY -> code.any(compute.operands().getFirst().type(), a);
    };
  }

  /** libNVVM takes {@code fabs} and {@code floor} only in NVIDIA's own forms. */
  private String intrinsic(Primitive primitive) {
    boolean hasOwnForm = primitive == Primitive.FABS || primitive == Primitive.FLOOR;
    return hasOwnForm && code.unit.target == Target.NVPTX && shape instanceof Scalar
        ? "llvm.nvvm." + primitive + ".f"
        : "llvm." + primitive + "." + LlvmTypes.mangled(shape);
  }

  private LlvmOperand integer(int value) {
    return code.unit.constant(shape, Constant.of(value));
  }

  private LlvmOperand compare(String predicate, LlvmOperand a, LlvmOperand b) {
    return code.compare(shape, predicate, a, b);
  }

  private LlvmOperand flip(LlvmOperand value, LlvmOperand sign) {
    LlvmOperand bits = code.cast("bitcast", value, sign.type());
    return code.cast("bitcast", code.binary("xor", bits, sign), value.type());
  }

  /** Whether the divisor is 0 or -1. For both, the quotient is the product and the remainder 0. */
  private LlvmOperand traps(LlvmOperand divisor) {
    return compare("icmp ult", code.binary("add", divisor, integer(1)), integer(2));
  }

  private LlvmOperand divide(String operation, LlvmOperand a, LlvmOperand b, LlvmOperand traps) {
    return code.binary(operation, a, code.select(traps, integer(1), b));
  }

  private LlvmOperand shift(String operation, LlvmOperand value, LlvmOperand count) {
    return code.binary(operation, value, code.binary("and", count, integer(Integer.SIZE - 1)));
  }

  /** Out of range {@code fptosi} gives poison, which a select does not pass on unless chosen. */
  private LlvmOperand saturate(LlvmOperand value) {
    LlvmOperand high = compare("fcmp oge", value, code.unit.constant(shape, Constant.of(0x1p31f)));
    LlvmOperand low = compare("fcmp ole", value, code.unit.constant(shape, Constant.of(-0x1p31f)));
    LlvmOperand result = code.cast("fptosi", value, LlvmTypes.value(shape));
    result = code.select(high, integer(Integer.MAX_VALUE), result);
    result = code.select(low, integer(Integer.MIN_VALUE), result);
    return code.select(compare("fcmp uno", value, value), integer(0), result);
  }
}
