package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.frontend.syntax.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result types of the built-in operators, and their folding on literals. Folding is part of the
 * language: it decides which defaults and metadata are constant.
 */
final class Operators {
  private Operators() {}

  /** Returns the result's type, or null if the operator does not apply. */
  static @Nullable OslType unaryType(Operator operator, OslType operand) {
    return switch (operator) {
      case NEGATE -> Types.isNumeric(operand) || operand.isClosure() ? operand : null;
      case NOT -> intIf(Types.isTestable(operand));
      default -> intIf(operand.isInt());
    };
  }

  /** Returns the result's type, or null if the operator does not apply. */
  static @Nullable OslType binaryType(Operator operator, OslType left, OslType right) {
    return switch (operator) {
      case AND, OR -> intIf(Types.isTestable(left) && Types.isTestable(right));
      case ADD, SUBTRACT, MULTIPLY, DIVIDE ->
          left.isClosure() || right.isClosure()
              ? closureType(operator, left, right)
              : arithmeticType(operator, left, right);
      case EQUAL, NOT_EQUAL -> intIf(combine(left, right) || (left.isString() && right.isString()));
      case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL ->
          intIf(Types.isScalar(left) && Types.isScalar(right));
      default -> intIf(left.isInt() && right.isInt());
    };
  }

  private static @Nullable OslType intIf(boolean applies) {
    return applies ? OslType.INT : null;
  }

  private static boolean combine(OslType left, OslType right) {
    return Types.isNumeric(left)
        && Types.isNumeric(right)
        && (Types.equivalent(left, right) || Types.isScalar(left) || Types.isScalar(right));
  }

  private static @Nullable OslType closureType(Operator operator, OslType left, OslType right) {
    OslType other = left.isClosure() ? right : left;
    boolean applies =
        switch (operator) {
          case ADD -> other.isClosure();
          case MULTIPLY -> Types.isScalar(other) || other.equals(OslType.COLOR);
          default -> false;
        };
    return applies ? OslType.CLOSURE : null;
  }

  private static @Nullable OslType arithmeticType(Operator operator, OslType left, OslType right) {
    boolean additive = operator == Operator.ADD || operator == Operator.SUBTRACT;
    if (!combine(left, right) || (additive && (left.isMatrix() || right.isMatrix()))) {
      return null;
    }
    if (!Types.equivalent(left, right)) {
      return Types.wider(left, right);
    }
    if (additive && right.base() == BaseType.POINT) {
      return operator == Operator.SUBTRACT && left.equals(right) ? OslType.VECTOR : right;
    }
    return left;
  }

  static TypedExpression negate(TypedExpression.Literal number, Span span) {
    return number.type().isInt()
        ? integer(-number.value().intAt(0), span)
        : new TypedExpression.Literal(
            OslType.FLOAT, new Values.Floats(List.of(-number.number())), span);
  }

  /** Returns the literal that two ints or two floats give, or null. */
  static @Nullable TypedExpression fold(
      Operator operator, TypedExpression left, TypedExpression right, Span span) {
    if (!(left instanceof TypedExpression.Literal a
        && right instanceof TypedExpression.Literal b)) {
      return null;
    }
    if (a.type().isInt() && b.type().isInt()) {
      return foldInts(operator, a.value().intAt(0), b.value().intAt(0), span);
    }
    boolean floats = a.type().isFloat() && b.type().isFloat();
    return floats ? foldFloats(operator, a.number(), b.number(), span) : null;
  }

  private static @Nullable TypedExpression foldInts(Operator operator, int a, int b, Span span) {
    return switch (operator) {
      case ADD -> integer(a + b, span);
      case SUBTRACT -> integer(a - b, span);
      case MULTIPLY -> integer(a * b, span);
      case DIVIDE -> integer(b == 0 ? 0 : a / b, span);
      case REMAINDER -> integer(b == 0 ? 0 : a % b, span);
      case BIT_AND -> integer(a & b, span);
      case BIT_OR -> integer(a | b, span);
      case XOR -> integer(a ^ b, span);
      case SHIFT_LEFT -> integer(a << b, span);
      case SHIFT_RIGHT -> integer(a >> b, span);
      default -> compare(operator, a, b, span);
    };
  }

  private static @Nullable TypedExpression foldFloats(
      Operator operator, float a, float b, Span span) {
    return switch (operator) {
      case ADD -> real(a + b, span);
      case SUBTRACT -> real(a - b, span);
      case MULTIPLY -> real(a * b, span);
      case DIVIDE -> real(b == 0 ? 0 : a / b, span);
      default -> compare(operator, a, b, span);
    };
  }

  private static @Nullable TypedExpression compare(
      Operator operator, double a, double b, Span span) {
    return switch (operator) {
      case EQUAL -> integer(a == b ? 1 : 0, span);
      case NOT_EQUAL -> integer(a != b ? 1 : 0, span);
      case LESS -> integer(a < b ? 1 : 0, span);
      case LESS_EQUAL -> integer(a <= b ? 1 : 0, span);
      case GREATER -> integer(a > b ? 1 : 0, span);
      case GREATER_EQUAL -> integer(a >= b ? 1 : 0, span);
      default -> null;
    };
  }

  static TypedExpression integer(int value, Span span) {
    return new TypedExpression.Literal(OslType.INT, new Values.Ints(List.of(value)), span);
  }

  /** A NaN has no spelling in {@code .oso}, so the op that makes one stays. */
  private static @Nullable TypedExpression real(float value, Span span) {
    return Float.isNaN(value)
        ? null
        : new TypedExpression.Literal(OslType.FLOAT, new Values.Floats(List.of(value)), span);
  }
}
