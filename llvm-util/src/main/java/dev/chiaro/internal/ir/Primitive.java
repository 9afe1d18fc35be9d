package dev.chiaro.internal.ir;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The table of the pure operations. Each is total, so it is safe to run on idle lanes or ahead of
 * its branch. {@link #evaluate} defines them for every back end. But for the lane operations, each
 * takes either scalars or wide values throughout.
 *
 * <p>A signature has a letter for each operand and then for the result: float, int, bool, string,
 * or {@code *} for any. Each back end and the derivative rules read this table by an exhaustive
 * switch, so the compiler points to where a new row needs code.
 */
public enum Primitive {
  FADD("ff:f", Kind.COMMUTATIVE),
  FSUB("ff:f"),
  FMUL("ff:f", Kind.COMMUTATIVE),
  FDIV("ff:f"),
  FNEG("f:f"),
  FABS("f:f"),
  SQRT("f:f"),
  FLOOR("f:f"),
  FMA("fff:f"),
  /** The float, negated if the int is negative. Unlike a bit cast it carries derivatives. */
  FLIPSIGN("fi:f"),

  /** Float compares are ordered: false if either operand is NaN. */
  FEQ("ff:b", Kind.COMMUTATIVE),
  FLT("ff:b"),
  FLE("ff:b"),

  ADD("ii:i", Kind.COMMUTATIVE),
  SUB("ii:i"),
  MUL("ii:i", Kind.COMMUTATIVE),
  /** Division and remainder truncate, and give 0 for a zero divisor. */
  DIV("ii:i"),
  REM("ii:i"),
  AND("ii:i", Kind.COMMUTATIVE),
  OR("ii:i", Kind.COMMUTATIVE),
  XOR("ii:i", Kind.COMMUTATIVE),
  /** Shift and rotate counts are taken modulo 32. */
  SHL("ii:i"),
  ASHR("ii:i"),
  LSHR("ii:i"),
  ROTL("ii:i"),
  MIN("ii:i", Kind.COMMUTATIVE),
  MAX("ii:i", Kind.COMMUTATIVE),
  EQ("ii:b", Kind.COMMUTATIVE),
  LT("ii:b"),
  LE("ii:b"),
  STREQ("ss:b", Kind.COMMUTATIVE),

  BAND("bb:b", Kind.COMMUTATIVE),
  BOR("bb:b", Kind.COMMUTATIVE),
  NOT("b:b"),
  SELECT("b**:*"),

  BITS("f:i"),
  FROMBITS("i:f"),
  ITOF("i:f"),
  /** Truncates and saturates; NaN gives 0. */
  FTOI("f:i"),

  /** A value's derivative. The four markers are resolved by the {@code differentiate} pass. */
  DX("f:f", Kind.DERIVATIVE_MARKER),
  DY("f:f", Kind.DERIVATIVE_MARKER),
  /** {@code dual(v, dx, dy)} is v, with the given derivatives in place of its own. */
  DUAL("fff:f", Kind.DERIVATIVE_MARKER),
  /** {@code slope(v, x, k)} is v, with k times x's derivatives added to its own. */
  SLOPE("fff:f", Kind.DERIVATIVE_MARKER),

  /** A scalar in every lane. */
  SPLAT("*:*", Kind.LANE_OPERATION),
  TOMASK("b:b", Kind.LANE_OPERATION),
  FROMMASK("b:b", Kind.LANE_OPERATION),
  /** Lane 0 of a wide value. */
  FIRST("*:*", Kind.LANE_OPERATION),
  /** Whether a mask holds any lane. */
  ANY("b:b", Kind.LANE_OPERATION);

  private enum Kind {
    PLAIN,
    COMMUTATIVE,
    DERIVATIVE_MARKER,
    LANE_OPERATION
  }

  private final String signature;
  private final Kind kind;
  private final String text = name().toLowerCase(Locale.ROOT);

  Primitive(String signature) {
    this(signature, Kind.PLAIN);
  }

  Primitive(String signature, Kind kind) {
    this.signature = signature;
    this.kind = kind;
  }

  public int arity() {
    return signature.length() - 2;
  }

  /** The scalar that an operand must have, or null where any will do. */
  public Type.@Nullable Scalar operand(int index) {
    return switch (signature.charAt(index)) {
      case 'f' -> Type.Scalar.FLOAT;
      case 'i' -> Type.Scalar.INT;
      case 'b' -> Type.Scalar.BOOL;
      case 's' -> Type.Scalar.STRING;
      default -> null;
    };
  }

  /** The result type for these operands. Not for the lane operations, which change the shape. */
  public Type resultType(List<IrValue> operands) {
    Type last = operands.get(operands.size() - 1).type();
    Type.Scalar scalar = operand(signature.length() - 1);
    if (scalar == null) {
      return last;
    }
    return last instanceof Type.Wide wide ? new Type.Wide(scalar, wide.lanes()) : scalar;
  }

  public boolean isCommutative() {
    return kind == Kind.COMMUTATIVE;
  }

  public boolean isDerivativeMarker() {
    return kind == Kind.DERIVATIVE_MARKER;
  }

  public boolean isLaneOperation() {
    return kind == Kind.LANE_OPERATION;
  }

  /** The result's raw bits for one lane. Operands past the arity are ignored. */
  public int evaluate(int a, int b, int c) {
    float x = Float.intBitsToFloat(a);
    float y = Float.intBitsToFloat(b);
    return switch (this) {
      case FADD -> bits(x + y);
      case FSUB -> bits(x - y);
      case FMUL -> bits(x * y);
      case FDIV -> bits(x / y);
      case FNEG -> a ^ Integer.MIN_VALUE;
      case FABS -> a & Integer.MAX_VALUE;
      case SQRT -> bits((float) Math.sqrt(x));
      case FLOOR -> bits((float) Math.floor(x));
      case FMA -> bits(Math.fma(x, y, Float.intBitsToFloat(c)));
      case FLIPSIGN -> a ^ (b & Integer.MIN_VALUE);
      case FEQ -> x == y ? 1 : 0;
      case FLT -> x < y ? 1 : 0;
      case FLE -> x <= y ? 1 : 0;
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case DIV -> divide(a, b);
      case REM -> remainder(a, b);
      case AND, BAND -> a & b;
      case OR, BOR -> a | b;
      case XOR -> a ^ b;
      case SHL -> a << b;
      case ASHR -> a >> b;
      case LSHR -> a >>> b;
      case ROTL -> Integer.rotateLeft(a, b);
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case EQ, STREQ -> a == b ? 1 : 0;
      case LT -> a < b ? 1 : 0;
      case LE -> a <= b ? 1 : 0;
      case NOT -> a ^ 1;
      case SELECT -> a != 0 ? b : c;
      case ITOF -> bits((float) a);
      case FTOI -> (int) x;
      case DX, DY -> 0;
      case BITS, FROMBITS, DUAL, SLOPE, SPLAT, TOMASK, FROMMASK, FIRST, ANY -> a;
    };
  }

  public static int divide(int a, int b) {
    return b == 0 ? 0 : a / b;
  }

  public static int remainder(int a, int b) {
    return b == 0 ? 0 : a % b;
  }

  private static int bits(float value) {
    return Float.floatToRawIntBits(value);
  }

  @Override
  public String toString() {
    return text;
  }
}
