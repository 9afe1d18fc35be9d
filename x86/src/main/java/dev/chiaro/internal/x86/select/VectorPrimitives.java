package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Opcode;
import dev.chiaro.internal.x86.encode.Size;
import java.util.List;

/** Every primitive in vector registers: on all lanes of a wide value, or on a scalar's one. */
final class VectorPrimitives {
  // The predicates of VCMPPS and VPCMPD. Adding NEGATED gives the opposite, which holds for NaN.
  private static final int EQUAL = 0;
  private static final int LESS = 1;
  private static final int LESS_OR_EQUAL = 2;
  private static final int NEGATED = 4;
  private static final int ORDERED = 7;

  /** For VROUNDPS: towards minus infinity, and with no exception. */
  private static final int DOWN = 9;

  /** The table of {@code a ^ (b & c)}, for VPTERNLOGD. */
  private static final int XOR_WITH_BOTH = 0x78;

  private final StepBuilder code;
  private final Bools bools;
  private final SelectedValues values;
  private final SmallTables tables;

  VectorPrimitives(StepBuilder code, SelectedValues values) {
    this.code = code;
    this.values = values;
    bools = new Bools(code);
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
      case FLIPSIGN -> flipSign(get(a), get(b));
      case FEQ, FLT, FLE, EQ, STREQ, LT, LE -> compare(compute, false);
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
      case BAND -> both(a, b);
      case BOR -> bools.or(get(a), get(b));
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
      case FIRST -> {
        Temp lowest = bools.toWords(get(a))[0];
        yield new Temp[] {code.compute(Opcode.VMOVUPS, Size.XMM, Temp.Kind.LANE, 0, lowest)};
      }
      case ANY, DX, DY ->
          throw new IrException("machine code has no vector for '" + compute.primitive() + "'");
    };
  }

  private Temp[] get(IrValue value) {
    return values.vector(value);
  }

  private static boolean isWide(Temp[] value) {
    return value[0].kind != Temp.Kind.LANE;
  }

  /** A scalar's other lanes hold anything, which could be slow to compute with. */
  private Temp[] arithmetic(Opcode packed, Opcode single, int immediate, Temp[]... operands) {
    return code.each(isWide(operands[0]) ? packed : single, immediate, operands);
  }

  private Temp[] flipSign(Temp[] a, Temp[] b) {
    return code.hasAvx512
        ? code.each(Opcode.VPTERNLOGD, XOR_WITH_BOTH, a, b, code.constant(b, Integer.MIN_VALUE))
        : code.each(Opcode.VPXOR, a, code.each(Opcode.VPAND, b, Integer.MIN_VALUE));
  }

  /** A comparison, or its opposite. */
  private Temp[] compare(Instruction.Compute compare, boolean negates) {
    Temp[] a = get(compare.operands().getFirst());
    Temp[] b = get(compare.operands().getLast());
    int order =
        switch (compare.primitive()) {
          case FLT, LT -> LESS;
          case FLE, LE -> LESS_OR_EQUAL;
          default -> EQUAL;
        };
    boolean isFloat = compare.primitive().operand(0) == Type.Scalar.FLOAT;
    if (isFloat || a[0].kind == Temp.Kind.ZMM) {
      Opcode opcode = isFloat ? floatComparison(a) : Opcode.VPCMPD;
      return bools.compare(opcode, negates ? order + NEGATED : order, a, b);
    }
    Temp[] holds =
        switch (order) {
          case LESS -> code.each(Opcode.VPCMPGTD, b, a);
          case LESS_OR_EQUAL -> lessOrEqual(a, b);
          default -> code.each(Opcode.VPCMPEQD, a, b);
        };
    return negates ? bools.not(holds) : holds;
  }

  private static Opcode floatComparison(Temp[] operand) {
    return isWide(operand) ? Opcode.VCMPPS : Opcode.VCMPSS;
  }

  private Temp[] not(IrValue bool) {
    Instruction.Compute inner = Patterns.definition(bool);
    Temp[] holds = get(bool);
    if (inner == null) {
      return bools.not(holds);
    }
    return switch (inner.primitive()) {
      case FEQ, FLT, FLE -> compare(inner, true);
      case EQ, STREQ, LT, LE -> Bools.areBits(holds) ? compare(inner, true) : bools.not(holds);
      case NOT -> get(inner.operands().getFirst());
      default -> bools.not(holds);
    };
  }

  private Temp[] both(IrValue a, IrValue b) {
    for (IrValue operand : List.of(b, a)) {
      List<IrValue> negated = Patterns.match(operand, Primitive.NOT);
      if (!negated.isEmpty()) {
        return bools.andNot(get(negated.getFirst()), get(operand.equals(b) ? a : b));
      }
    }
    return bools.and(get(a), get(b));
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
    return bools.blend(get(in.getFirst()), get(in.get(1)), get(in.get(2)));
  }

  private static boolean isNonZero(IrValue value) {
    Constant constant = Patterns.constant(value);
    return constant != null && constant.asFloat() != 0;
  }

  private static boolean areSame(List<IrValue> pair, IrValue first, IrValue second) {
    return Patterns.same(pair.getFirst(), first) && Patterns.same(pair.getLast(), second);
  }

  /** The processor gives the least int for NaN and for overflow, where the IR saturates. */
  private Temp[] toInt(IrValue value) {
    Temp[] x = get(value);
    Temp[] truncated = code.each(Opcode.VCVTTPS2DQ, 0, x);
    if (Patterns.isConfined(value)) {
      return truncated;
    }
    Temp[] limit = code.constant(x, Float.floatToRawIntBits(0x1p31f));
    Temp[] isOver = bools.compare(floatComparison(x), LESS_OR_EQUAL, limit, x);
    Temp[] isNumber = bools.compare(floatComparison(x), ORDERED, x, x);
    Temp[] saturated = code.each(Opcode.VPXOR, truncated, bools.toWords(isOver));
    return bools.blend(isNumber, saturated, code.constant(x, 0));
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
    if (code.hasAvx512) {
      return count[0].isConstant
          ? code.each(Opcode.VPROLD, bits, a)
          : code.each(Opcode.VPROLVD, a, count);
    }
    if (count[0].isConstant && bits % Byte.SIZE == 0 && isWide(a)) {
      int[] order = new int[4];
      for (int lane = 0; lane < order.length; lane++) {
        order[lane] = Integer.rotateLeft(0x03020100 + 0x04040404 * lane, bits);
      }
      return code.each(Opcode.VPSHUFB, a, code.wide(code.table(order)));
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
        : bools.blend(
            bools.compare(Opcode.VPCMPEQD, 0, divisor, code.constant(divisor, 0)),
            code.constant(result, 0),
            result);
  }

  /** Doubles hold every int, and their quotient never rounds across a whole number. */
  private Temp[] quotient(Temp[] a, Temp[] b) {
    if (!isWide(a)) {
      return halfQuotient(a, b, Temp.Kind.XMM, Temp.Kind.LANE);
    }
    Temp.Kind whole = a[0].kind;
    boolean isLong = whole == Temp.Kind.ZMM;
    Temp.Kind half = isLong ? Temp.Kind.YMM : Temp.Kind.XMM;
    Temp[] low = halfQuotient(a, b, whole, half);
    Temp[] high = halfQuotient(upperHalf(a, half), upperHalf(b, half), whole, half);
    Opcode insert = isLong ? Opcode.VINSERTI32X8 : Opcode.VINSERTI128;
    return code.each(insert, whole.size, whole, 1, low, high);
  }

  private Temp[] upperHalf(Temp[] value, Temp.Kind half) {
    Opcode extract = half == Temp.Kind.YMM ? Opcode.VEXTRACTI32X8 : Opcode.VEXTRACTI128;
    return value[0].isConstant ? value : code.each(extract, value[0].kind.size, half, 1, value);
  }

  private Temp[] halfQuotient(Temp[] a, Temp[] b, Temp.Kind doubles, Temp.Kind ints) {
    Temp[] dividend = code.each(Opcode.VCVTDQ2PD, doubles.size, doubles, 0, a);
    Temp[] divisor = code.each(Opcode.VCVTDQ2PD, doubles.size, doubles, 0, b);
    Temp[] exact = code.each(Opcode.VDIVPD, dividend, divisor);
    return code.each(Opcode.VCVTTPD2DQ, doubles.size, ints, 0, exact);
  }
}
