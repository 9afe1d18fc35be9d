package dev.chiaro.internal.optix.ptx;

import static dev.chiaro.internal.optix.ptx.PtxText.Kind.FLOAT;
import static dev.chiaro.internal.optix.ptx.PtxText.Kind.INT;
import static dev.chiaro.internal.optix.ptx.PtxText.Kind.PREDICATE;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.optix.ptx.PtxText.Operand;
import java.util.List;

/**
 * Writes the primitives. Each float operation names its rounding, which forbids the assembler to
 * fuse or approximate it, so the bits are those of {@link Primitive#evaluate}.
 */
final class PtxPrimitives {
  private PtxPrimitives() {}

  static Operand write(PtxText code, Instruction.Compute compute, List<Operand> operands) {
    Object[] all = operands.toArray();
    Operand a = operands.getFirst();
    Operand b = operands.get(Math.min(1, operands.size() - 1));
    Primitive primitive = compute.primitive();
    return switch (primitive) {
      case FADD, FSUB, FMUL, FDIV ->
          code.value(FLOAT, primitive.toString().substring(1) + ".rn.f32", all);
      case SQRT, FMA -> code.value(FLOAT, primitive + ".rn.f32", all);
      case FNEG, FABS -> code.value(FLOAT, primitive.toString().substring(1) + ".f32", a);
      case FLOOR -> code.value(FLOAT, "cvt.rmi.f32.f32", a);
      case FLIPSIGN -> {
        Operand sign = code.value(INT, "and.b32", b, Integer.MIN_VALUE);
        yield code.value(
            FLOAT, "mov.b32", code.value(INT, "xor.b32", code.value(INT, "mov.b32", a), sign));
      }
      case FEQ, FLT, FLE ->
          code.value(PREDICATE, "setp." + primitive.toString().substring(1) + ".f32", all);
      case EQ, LT, LE -> code.value(PREDICATE, "setp." + primitive + ".s32", all);
      case STREQ -> code.value(PREDICATE, "setp.eq.b64", all);
      case ADD, SUB, MIN, MAX -> code.value(INT, primitive + ".s32", all);
      case MUL -> code.value(INT, "mul.lo.s32", all);
      case DIV, REM -> divide(code, compute, a, b);
      case AND, OR, XOR -> code.value(INT, primitive + ".b32", all);
      case SHL -> code.value(INT, "shl.b32", a, count(code, compute, b));
      case ASHR -> code.value(INT, "shr.s32", a, count(code, compute, b));
      case LSHR -> code.value(INT, "shr.u32", a, count(code, compute, b));
      case ROTL -> code.value(INT, "shf.l.wrap.b32", a, a, b);
      case BAND -> code.value(PREDICATE, "and.pred", all);
      case BOR -> code.value(PREDICATE, "or.pred", all);
      case NOT -> code.value(PREDICATE, "not.pred", a);
      case SELECT -> select(code, a, b, operands.getLast());
      case BITS -> code.value(INT, "mov.b32", a);
      case FROMBITS -> code.value(FLOAT, "mov.b32", a);
      case ITOF -> code.value(FLOAT, "cvt.rn.f32.s32", a);
      case FTOI -> code.value(INT, "cvt.rzi.s32.f32", a);
      case DX, DY, DUAL, SLOPE, SPLAT, TOMASK, FROMMASK, FIRST, ANY ->
          throw new IrException("PTX needs scalar code that has been through a default pipeline");
    };
  }

  /** PTX clamps a shift's count, where the IR takes it modulo 32. */
  private static Operand count(PtxText code, Instruction.Compute shift, Operand count) {
    return shift.operands().getLast() instanceof Constant known
        ? Operand.of(known.bits() & 31)
        : code.value(INT, "and.b32", count, 31);
  }

  /** PTX leaves a division by 0, and that of the least int by -1, to the machine. */
  private static Operand divide(PtxText code, Instruction.Compute compute, Operand a, Operand b) {
    String mnemonic = compute.primitive() + ".s32";
    if (compute.operands().getLast() instanceof Constant known
        && known.bits() != 0
        && known.bits() != -1) {
      return code.value(INT, mnemonic, a, b);
    }
    Operand awkward = code.value(PREDICATE, "setp.le.u32", code.value(INT, "add.s32", b, 1), 1);
    Operand result = code.value(INT, mnemonic, a, select(code, awkward, Operand.of(1), b));
    return compute.primitive() == Primitive.REM
        ? result
        : select(code, awkward, code.value(INT, "mul.lo.s32", a, b), result);
  }

  private static Operand select(PtxText code, Operand condition, Operand then, Operand otherwise) {
    if (then.kind() != PREDICATE) {
      return code.value(then.kind(), "selp." + then.kind().type, then, otherwise, condition);
    }
    Operand opposite = code.value(PREDICATE, "not.pred", condition);
    return code.value(
        PREDICATE,
        "or.pred",
        code.value(PREDICATE, "and.pred", condition, then),
        code.value(PREDICATE, "and.pred", opposite, otherwise));
  }
}
