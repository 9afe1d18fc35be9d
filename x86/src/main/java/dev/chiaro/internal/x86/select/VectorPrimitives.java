package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Opcode;
import java.util.List;
import java.util.Objects;

/** Every primitive in vector registers: on all lanes of a wide value, or on a scalar's one. */
final class VectorPrimitives {
  // The predicates of VCMPPS. Adding NEGATED gives the opposite, which holds for NaN.
  private static final int EQUAL = 0;
  private static final int LESS = 1;
  private static final int LESS_OR_EQUAL = 2;
  private static final int NEGATED = 4;
  private static final int ORDERED = 7;

  /** For VROUNDPS: towards minus infinity, and with no exception. */
  private static final int DOWN = 9;

  private final StepBuilder code;
  private final SelectedValues values;
  private final SmallTables tables;

  VectorPrimitives(StepBuilder code, SelectedValues values) {
    this.code = code;
    this.values = values;
    tables = new SmallTables(code, values);
  }

  Temp[] select(Instruction.Compute compute) {
    List<IrValue> in = compute.operands();
    IrValue a = in.getFirst();
    IrValue b = in.getLast();
    return switch (compute.primitive()) {
      case FADD -> arithmetic(Opcode.VADDPS, Opcode.VADDSS, 0, get(a), get(b));
      case FSUB -> arithmetic(Opcode.VSUBPS, Opcode.VSUBSS, 0, get(a), get(b));
      case FMUL -> arithmetic(Opcode.VMULPS, Opcode.VMULSS, 0, get(a), get(b));
      case FDIV -> arithmetic(Opcode.VDIVPS, Opcode.VDIVSS, 0, get(a), get(b));
      case FMA ->
          arithmetic(Opcode.VFMADD231PS, Opcode.VFMADD231SS, 0, get(a), get(in.get(1)), get(b));
      case FNEG -> code.each(Opcode.VPXOR, get(a), Integer.MIN_VALUE);
      case FABS -> code.each(Opcode.VPAND, get(a), Integer.MAX_VALUE);
      case SQRT ->
          isWide(get(a))
              ? code.each(Opcode.VSQRTPS, 0, get(a))
              : code.each(Opcode.VSQRTSS, get(a), get(a));
      case FLOOR -> code.each(Opcode.VROUNDPS, DOWN, get(a));
      case FLIPSIGN ->
          code.each(Opcode.VPXOR, get(a), code.each(Opcode.VPAND, get(b), Integer.MIN_VALUE));
      case FEQ, FLT, FLE -> compareFloats(compute, 0);
      case ADD -> code.each(Opcode.VPADDD, get(a), get(b));
      case SUB -> code.each(Opcode.VPSUBD, get(a), get(b));
      case MUL -> code.each(Opcode.VPMULLD, get(a), get(b));
      case DIV -> unlessZero(get(b), quotient(get(a), get(b)));
      case REM -> {
        Temp[] whole = code.each(Opcode.VPMULLD, quotient(get(a), get(b)), get(b));
        yield unlessZero(get(b), code.each(Opcode.VPSUBD, get(a), whole));
      }
      case AND -> code.each(Opcode.VPAND, get(a), get(b));
      case OR -> code.each(Opcode.VPOR, get(a), get(b));
      case XOR -> code.each(Opcode.VPXOR, get(a), get(b));
      case SHL -> shift(Opcode.VPSLLVD, Opcode.VPSLLD, get(a), get(b));
      case ASHR -> shift(Opcode.VPSRAVD, Opcode.VPSRAD, get(a), get(b));
      case LSHR -> shift(Opcode.VPSRLVD, Opcode.VPSRLD, get(a), get(b));
      case ROTL -> rotate(get(a), get(b));
      case MIN -> code.each(Opcode.VPMINSD, get(a), get(b));
      case MAX -> code.each(Opcode.VPMAXSD, get(a), get(b));
      case EQ, STREQ -> code.each(Opcode.VPCMPEQD, get(a), get(b));
      case LT -> code.each(Opcode.VPCMPGTD, get(b), get(a));
      case LE -> lessOrEqual(get(a), get(b));
      case BAND -> both(a, b);
      case BOR -> code.each(Opcode.VPOR, get(a), get(b));
      case NOT -> not(a);
      case SELECT -> select(in);
      case ITOF -> {
        Temp[] found = tables.lookUp(compute);
        yield found != null ? found : code.each(Opcode.VCVTDQ2PS, 0, get(a));
      }
      case FROMBITS -> {
        Temp[] found = tables.lookUp(compute);
        yield found != null ? found : get(a);
      }
      case FTOI -> toInt(a);
      case BITS, TOMASK, FROMMASK, DUAL, SLOPE -> get(a);
      case SPLAT -> values.wide(a);
      case FIRST -> new Temp[] {code.compute(Opcode.VMOVUPS, false, Temp.Kind.LANE, 0, get(a)[0])};
      case ANY, DX, DY ->
          throw new IrException("machine code has no vector for '" + compute.primitive() + "'");
    };
  }

  private Temp[] get(IrValue value) {
    return values.vector(value);
  }

  private static boolean isWide(Temp[] value) {
    return value[0].kind == Temp.Kind.VECTOR;
  }

  /** A scalar's other lanes hold anything, which could be slow to compute with. */
  private Temp[] arithmetic(Opcode packed, Opcode single, int immediate, Temp[]... operands) {
    return code.each(isWide(operands[0]) ? packed : single, immediate, operands);
  }

  private Temp[] compareFloats(Instruction.Compute compare, int negated) {
    int predicate =
        compare.primitive() == Primitive.FEQ
            ? EQUAL
            : compare.primitive() == Primitive.FLT ? LESS : LESS_OR_EQUAL;
    List<IrValue> in = compare.operands();
    return arithmetic(
        Opcode.VCMPPS, Opcode.VCMPSS, predicate + negated, get(in.getFirst()), get(in.getLast()));
  }

  private Temp[] not(IrValue bool) {
    Instruction.Compute inner = Patterns.definition(bool);
    return switch (inner == null ? Primitive.SELECT : inner.primitive()) {
      case FEQ, FLT, FLE -> compareFloats(Objects.requireNonNull(inner), NEGATED);
      case NOT -> get(Objects.requireNonNull(inner).operands().getFirst());
      default -> code.each(Opcode.VPXOR, get(bool), -1);
    };
  }

  private Temp[] both(IrValue a, IrValue b) {
    for (IrValue operand : List.of(b, a)) {
      List<IrValue> negated = Patterns.match(operand, Primitive.NOT);
      if (!negated.isEmpty()) {
        return code.each(Opcode.VPANDN, get(negated.getFirst()), get(operand.equals(b) ? a : b));
      }
    }
    return code.each(Opcode.VPAND, get(a), get(b));
  }

  private Temp[] lessOrEqual(Temp[] a, Temp[] b) {
    if (b[0].isConstant && b[0].bits < Integer.MAX_VALUE) {
      return code.each(Opcode.VPCMPGTD, code.constant(b, b[0].bits + 1), a);
    }
    if (a[0].isConstant && a[0].bits > Integer.MIN_VALUE) {
      return code.each(Opcode.VPCMPGTD, b, a[0].bits - 1);
    }
    return code.each(Opcode.VPXOR, code.each(Opcode.VPCMPGTD, a, b), -1);
  }

  private Temp[] select(List<IrValue> in) {
    IrValue truncated = Patterns.truncated(in);
    if (truncated != null) {
      return code.each(Opcode.VCVTTPS2DQ, 0, get(truncated));
    }
    List<IrValue> negated = Patterns.match(in.getFirst(), Primitive.NOT);
    if (!negated.isEmpty()) {
      return select(List.of(negated.getFirst(), in.get(2), in.get(1)));
    }
    List<IrValue> order = Patterns.match(in.getFirst(), Primitive.FLT);
    List<IrValue> orEqual = Patterns.match(in.getFirst(), Primitive.FLE);
    // Only zeros are equal and yet differ.
    if (!orEqual.isEmpty() && (isNonZero(orEqual.getFirst()) || isNonZero(orEqual.getLast()))) {
      order = orEqual;
    }
    if (!order.isEmpty()) {
      boolean isLeast = areSame(order, in.get(1), in.get(2));
      if (isLeast || areSame(order, in.get(2), in.get(1))) {
        Opcode packed = isLeast ? Opcode.VMINPS : Opcode.VMAXPS;
        Opcode single = isLeast ? Opcode.VMINSS : Opcode.VMAXSS;
        return arithmetic(packed, single, 0, get(in.get(1)), get(in.get(2)));
      }
    }
    return blend(get(in.getFirst()), get(in.get(1)), get(in.get(2)));
  }

  private static boolean isNonZero(IrValue value) {
    Constant constant = Patterns.constant(value);
    return constant != null && constant.asFloat() != 0;
  }

  private static boolean areSame(List<IrValue> pair, IrValue first, IrValue second) {
    return Patterns.same(pair.getFirst(), first) && Patterns.same(pair.getLast(), second);
  }

  Temp[] blend(Temp[] mask, Temp[] yes, Temp[] no) {
    if (is(no, 0)) {
      return is(yes, -1) ? mask : code.each(Opcode.VPAND, mask, yes);
    }
    if (is(yes, 0)) {
      return code.each(Opcode.VPANDN, mask, no);
    }
    return is(yes, -1)
        ? code.each(Opcode.VPOR, mask, no)
        : code.each(Opcode.VBLENDVPS, 0, no, yes, mask);
  }

  private static boolean is(Temp[] value, int bits) {
    return value[0].isConstant && value[0].bits == bits;
  }

  /** The processor gives the least int for NaN and for overflow, where the IR saturates. */
  private Temp[] toInt(IrValue value) {
    Temp[] x = get(value);
    Temp[] truncated = code.each(Opcode.VCVTTPS2DQ, 0, x);
    if (Patterns.isConfined(value)) {
      return truncated;
    }
    Temp[] limit = code.constant(x, Float.floatToRawIntBits(0x1p31f));
    Temp[] isOver = arithmetic(Opcode.VCMPPS, Opcode.VCMPSS, LESS_OR_EQUAL, limit, x);
    Temp[] isNumber = arithmetic(Opcode.VCMPPS, Opcode.VCMPSS, ORDERED, x, x);
    return code.each(Opcode.VPAND, code.each(Opcode.VPXOR, truncated, isOver), isNumber);
  }

  private Temp[] shift(Opcode byLane, Opcode byConstant, Temp[] a, Temp[] count) {
    if (!count[0].isConstant) {
      return code.each(byLane, a, code.each(Opcode.VPAND, count, 31));
    }
    return byConstant == Opcode.VPSLLD && (count[0].bits & 31) == 1
        ? code.each(Opcode.VPADDD, a, a)
        : code.each(byConstant, count[0].bits & 31, a);
  }

  private Temp[] rotate(Temp[] a, Temp[] count) {
    int bits = count[0].bits & 31;
    if (count[0].isConstant && bits % Byte.SIZE == 0 && isWide(a)) {
      int[] order = new int[StepBuilder.LANES_A_VECTOR];
      for (int lane = 0; lane < order.length; lane++) {
        order[lane] = Integer.rotateLeft(0x03020100 + 0x04040404 * (lane % 4), bits);
      }
      return code.each(Opcode.VPSHUFB, a, code.wide(code.pool.vector(order)));
    }
    Temp[] rest =
        count[0].isConstant
            ? code.constant(count, -bits)
            : code.each(Opcode.VPSUBD, code.constant(count, 0), count);
    return code.each(
        Opcode.VPOR,
        shift(Opcode.VPSLLVD, Opcode.VPSLLD, a, count),
        shift(Opcode.VPSRLVD, Opcode.VPSRLD, a, rest));
  }

  private Temp[] unlessZero(Temp[] divisor, Temp[] result) {
    return divisor[0].isConstant && divisor[0].bits != 0
        ? result
        : code.each(Opcode.VPANDN, code.each(Opcode.VPCMPEQD, divisor, 0), result);
  }

  /** Doubles hold every int, and their quotient never rounds across a whole number. */
  private Temp[] quotient(Temp[] a, Temp[] b) {
    Temp[] quotients = new Temp[a.length];
    for (int part = 0; part < a.length; part++) {
      Temp low = halfQuotient(a[part], b[part], isWide(a));
      quotients[part] =
          isWide(a)
              ? code.compute(
                  Opcode.VINSERTI128,
                  true,
                  Temp.Kind.VECTOR,
                  1,
                  low,
                  halfQuotient(upperHalf(a[part]), upperHalf(b[part]), true))
              : low;
    }
    return quotients;
  }

  private Temp upperHalf(Temp vector) {
    return vector.isConstant
        ? vector
        : code.compute(Opcode.VEXTRACTI128, true, Temp.Kind.HALF, 1, vector);
  }

  private Temp halfQuotient(Temp a, Temp b, boolean wide) {
    Temp.Kind doubles = wide ? Temp.Kind.VECTOR : Temp.Kind.HALF;
    Temp dividend = code.compute(Opcode.VCVTDQ2PD, wide, doubles, 0, a);
    Temp divisor = code.compute(Opcode.VCVTDQ2PD, wide, doubles, 0, b);
    Temp exact = code.compute(Opcode.VDIVPD, wide, doubles, 0, dividend, divisor);
    return code.compute(Opcode.VCVTTPD2DQ, wide, wide ? Temp.Kind.HALF : Temp.Kind.LANE, 0, exact);
  }
}
