package dev.chiaro.internal.ir.build;

import static dev.chiaro.internal.ir.Primitive.ADD;
import static dev.chiaro.internal.ir.Primitive.AND;
import static dev.chiaro.internal.ir.Primitive.BAND;
import static dev.chiaro.internal.ir.Primitive.BOR;
import static dev.chiaro.internal.ir.Primitive.DUAL;
import static dev.chiaro.internal.ir.Primitive.FABS;
import static dev.chiaro.internal.ir.Primitive.FADD;
import static dev.chiaro.internal.ir.Primitive.FLOOR;
import static dev.chiaro.internal.ir.Primitive.FMUL;
import static dev.chiaro.internal.ir.Primitive.FNEG;
import static dev.chiaro.internal.ir.Primitive.FROMBITS;
import static dev.chiaro.internal.ir.Primitive.FSUB;
import static dev.chiaro.internal.ir.Primitive.ITOF;
import static dev.chiaro.internal.ir.Primitive.NOT;
import static dev.chiaro.internal.ir.Primitive.SELECT;
import static dev.chiaro.internal.ir.Primitive.SHL;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Constant folding and algebraic identities. Every rule keeps the result's bits, the sign of zero
 * included, and its derivatives; only which NaN results is left open. That is why results are the
 * same at every optimisation level.
 */
final class Simplifier {
  private static final Constant ZERO = Constant.of(0f);

  private final LlvmUtil builder;

  Simplifier(LlvmUtil builder) {
    this.builder = builder;
  }

  /** A simpler value for a scalar primitive, or null if there is none. */
  @Nullable IrValue simplify(Primitive primitive, List<IrValue> operands) {
    IrValue a = operands.get(0);
    if (primitive.isDerivativeMarker()) {
      return marker(primitive, operands);
    }
    if (primitive == SELECT) {
      return select(a, operands.get(1), operands.get(2));
    }
    if (operands.size() == 1) {
      return a instanceof Constant ? fold(primitive, operands) : unary(primitive, a);
    }
    IrValue b = operands.get(1);
    if (a instanceof Constant && b instanceof Constant && operands.getLast() instanceof Constant) {
      return fold(primitive, operands);
    }
    if (operands.size() == 3) {
      return null;
    }
    if (a instanceof Constant && primitive.isCommutative()) {
      return builder.op(primitive, b, a);
    }
    return b instanceof Constant constant
        ? withConstant(primitive, a, constant)
        : binary(primitive, a, b);
  }

  private static Constant fold(Primitive primitive, List<IrValue> operands) {
    int[] bits = new int[3];
    for (int i = 0; i < operands.size(); i++) {
      bits[i] = ((Constant) operands.get(i)).bits();
    }
    return new Constant(
        (Type.Scalar) primitive.resultType(operands),
        primitive.evaluate(bits[0], bits[1], bits[2]));
  }

  private @Nullable IrValue marker(Primitive marker, List<IrValue> operands) {
    IrValue value = operands.getFirst();
    return switch (marker) {
      case DUAL -> {
        boolean detaches = ZERO.equals(operands.get(1)) && ZERO.equals(operands.get(2));
        if (detaches && value instanceof Constant) {
          yield value;
        }
        List<IrValue> inner = match(value, DUAL);
        yield inner == null
            ? null
            : builder.op(DUAL, inner.getFirst(), operands.get(1), operands.get(2));
      }
      case SLOPE -> operands.get(1) instanceof Constant ? value : null;
      default -> value instanceof Constant ? ZERO : null;
    };
  }

  private @Nullable IrValue select(IrValue condition, IrValue yes, IrValue no) {
    if (condition instanceof Constant constant) {
      return constant.bits() != 0 ? yes : no;
    }
    if (yes.equals(no)) {
      return yes;
    }
    List<IrValue> negated = match(condition, NOT);
    if (negated != null) {
      return builder.op(SELECT, negated.getFirst(), no, yes);
    }
    if (yes.type() == Type.Scalar.BOOL) {
      if (yes instanceof Constant constant) {
        return constant.bits() != 0
            ? builder.op(BOR, condition, no)
            : builder.op(BAND, builder.op(NOT, condition), no);
      }
      if (no instanceof Constant constant) {
        return constant.bits() != 0
            ? builder.op(BOR, builder.op(NOT, condition), yes)
            : builder.op(BAND, condition, yes);
      }
    }
    List<IrValue> inner = match(yes, SELECT);
    if (inner != null && inner.getFirst().equals(condition)) {
      return builder.op(SELECT, condition, inner.get(1), no);
    }
    inner = match(no, SELECT);
    if (inner != null && inner.getFirst().equals(condition)) {
      return builder.op(SELECT, condition, yes, inner.get(2));
    }
    return null;
  }

  private @Nullable IrValue unary(Primitive primitive, IrValue a) {
    if (!(a instanceof Register register
        && register.definition() instanceof Instruction.Compute inner)) {
      return null;
    }
    Primitive source = inner.primitive();
    IrValue x = inner.operands().getFirst();
    List<IrValue> choice = choiceOfConstants(a);
    if (choice != null) {
      return builder.op(
          SELECT, x, builder.op(primitive, choice.get(1)), builder.op(primitive, choice.get(2)));
    }
    return switch (primitive) {
      case FNEG, NOT -> source == primitive ? x : null;
      case FABS -> source == FABS ? a : null;
      case FLOOR -> source == FLOOR || source == ITOF ? a : null;
      // frombits(bits(x)) is not simplified, because it drops the derivatives of x.
      case BITS -> source == FROMBITS ? x : null;
      default -> null;
    };
  }

  private @Nullable IrValue binary(Primitive primitive, IrValue a, IrValue b) {
    if (a.equals(b)) {
      return switch (primitive) {
        case AND, OR, MIN, MAX, BAND, BOR -> a;
        case SUB, XOR -> Constant.of(0);
        case EQ, LE, STREQ -> Constant.TRUE;
        case LT, FLT -> Constant.FALSE;
        default -> null;
      };
    }
    if (primitive == AND || primitive == Primitive.OR) {
      IrValue first = truth(a);
      IrValue second = truth(b);
      if (first != null && second != null) {
        IrValue both = builder.op(primitive == AND ? BAND : BOR, first, second);
        return builder.op(SELECT, both, Constant.of(1), Constant.of(0));
      }
    }
    if (primitive == FADD || primitive == FSUB) {
      List<IrValue> negated = match(b, FNEG);
      return negated == null
          ? null
          : builder.op(primitive == FADD ? FSUB : FADD, a, negated.getFirst());
    }
    if (primitive == BAND || primitive == BOR) {
      List<IrValue> notA = match(a, NOT);
      List<IrValue> notB = match(b, NOT);
      if ((notA != null && notA.contains(b)) || (notB != null && notB.contains(a))) {
        return Constant.of(primitive == BOR);
      }
    }
    return null;
  }

  /** The bool for which an int is 1 and otherwise 0, if it is such an int. */
  private @Nullable IrValue truth(IrValue value) {
    List<IrValue> choice = choiceOfConstants(value);
    if (choice == null) {
      return null;
    }
    int yes = ((Constant) choice.get(1)).bits();
    int no = ((Constant) choice.get(2)).bits();
    return (yes | no) != 1
        ? null
        : yes == 1 ? choice.getFirst() : builder.op(NOT, choice.getFirst());
  }

  private @Nullable IrValue withConstant(Primitive primitive, IrValue a, Constant b) {
    List<IrValue> choice = isComparison(primitive) ? treeOfConstants(a, 3) : choiceOfConstants(a);
    if (choice != null) {
      return builder.op(
          SELECT,
          choice.getFirst(),
          builder.op(primitive, choice.get(1), b),
          builder.op(primitive, choice.get(2), b));
    }
    IrValue simpler = identity(primitive, a, b);
    return simpler != null ? simpler : regroup(primitive, a, b);
  }

  private @Nullable IrValue identity(Primitive primitive, IrValue a, Constant b) {
    int bits = b.bits();
    return switch (primitive) {
      case FADD -> bits == Integer.MIN_VALUE ? a : null;
      case FSUB, XOR, ADD -> bits == 0 ? a : null;
      case FMUL -> b.asFloat() == 1 ? a : b.asFloat() == -1 ? builder.op(FNEG, a) : null;
      case FDIV -> isPowerOfTwo(b) ? builder.op(FMUL, a, Constant.of(1 / b.asFloat())) : null;
      case FLIPSIGN -> bits < 0 ? builder.op(FNEG, a) : a;
      case SUB -> builder.op(ADD, a, Constant.of(-bits));
      case MUL -> {
        if (Integer.bitCount(bits) == 1) {
          yield builder.op(SHL, a, Constant.of(Integer.numberOfTrailingZeros(bits)));
        }
        yield bits == 0 ? b : null;
      }
      case DIV -> {
        if (bits > 1 && Integer.bitCount(bits) == 1) {
          yield builder.op(
              Primitive.ASHR,
              towardZero(a, bits),
              Constant.of(Integer.numberOfTrailingZeros(bits)));
        }
        yield bits == 1 ? a : bits == 0 ? b : null;
      }
      case REM -> {
        if (bits > 1 && Integer.bitCount(bits) == 1) {
          if (IntRange.of(a).least() >= 0) {
            yield builder.op(AND, a, Constant.of(bits - 1));
          }
          yield builder.op(
              Primitive.SUB, a, builder.op(AND, towardZero(a, bits), Constant.of(-bits)));
        }
        yield bits == 1 || bits == 0 ? Constant.of(0) : null;
      }
      case AND -> bits == 0 ? b : bits == -1 ? a : null;
      case OR -> bits == 0 ? a : bits == -1 ? b : null;
      case SHL, ASHR, LSHR, ROTL -> (bits & 31) == 0 ? a : null;
      case MIN -> IntRange.of(a).most() <= bits ? a : null;
      case MAX -> IntRange.of(a).least() >= bits ? a : null;
      case BAND -> bits != 0 ? a : b;
      case BOR -> bits != 0 ? b : a;
      default -> null;
    };
  }

  /** Biases a negative dividend, so that dropping its low bits rounds as division does. */
  private IrValue towardZero(IrValue dividend, int powerOfTwo) {
    if (IntRange.of(dividend).least() >= 0) {
      return dividend;
    }
    IrValue sign = builder.op(Primitive.ASHR, dividend, Constant.of(31));
    return builder.op(ADD, dividend, builder.op(AND, sign, Constant.of(powerOfTwo - 1)));
  }

  /** Joins the constants of {@code (x op c) op d}, for the associative integer operations. */
  private @Nullable IrValue regroup(Primitive primitive, IrValue a, Constant b) {
    if (primitive.isCommutative() && primitive.resultType(List.of(b)) == Type.Scalar.INT) {
      List<IrValue> inner = match(a, primitive);
      if (inner != null && inner.get(1) instanceof Constant first) {
        return builder.op(primitive, inner.getFirst(), builder.op(primitive, first, b));
      }
    }
    if (primitive == AND && b.bits() == 1) {
      List<IrValue> shift = match(a, Primitive.LSHR);
      return shift != null && shift.get(1).equals(Constant.of(31)) ? a : null;
    }
    return null;
  }

  /** Whether the reciprocal is exact: a normal power of two whose reciprocal is normal too. */
  private static boolean isPowerOfTwo(Constant constant) {
    int exponent = Math.getExponent(constant.asFloat());
    return (constant.bits() & 0x7fffff) == 0 && exponent >= -126 && exponent <= 126;
  }

  private static @Nullable List<IrValue> choiceOfConstants(IrValue value) {
    List<IrValue> choice = match(value, SELECT);
    return choice != null && choice.get(1) instanceof Constant && choice.get(2) instanceof Constant
        ? choice
        : null;
  }

  private static boolean isComparison(Primitive primitive) {
    return primitive == Primitive.EQ || primitive == Primitive.LT || primitive == Primitive.LE;
  }

  /** A select among constants, up to this deep, as a chain of {@code &&} or {@code ||} gives. */
  private static @Nullable List<IrValue> treeOfConstants(IrValue value, int depth) {
    List<IrValue> choice = depth == 0 ? null : match(value, SELECT);
    for (int i = 1; choice != null && i < choice.size(); i++) {
      if (!(choice.get(i) instanceof Constant)
          && treeOfConstants(choice.get(i), depth - 1) == null) {
        return null;
      }
    }
    return choice;
  }

  /** The operands of the primitive that defines the value, if it is this one. */
  private static @Nullable List<IrValue> match(IrValue value, Primitive primitive) {
    return value instanceof Register register
            && register.definition() instanceof Instruction.Compute compute
            && compute.primitive() == primitive
        ? compute.operands()
        : null;
  }
}
