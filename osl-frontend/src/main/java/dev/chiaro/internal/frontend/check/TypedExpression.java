package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.frontend.syntax.Operator;
import java.util.List;

/** A typed expression. Conversions are left implicit where a value is stored or passed. */
public sealed interface TypedExpression {
  OslType type();

  Span span();

  /** A value that can be written: a variable or a part of one. */
  sealed interface Location extends TypedExpression {
    VariableEntity variable();
  }

  /** Stands for an expression whose error has been reported. */
  record Invalid(Span span) implements TypedExpression {
    @Override
    public OslType type() {
      return Types.ERROR;
    }
  }

  /** An int, float or string. */
  record Literal(OslType type, Values value, Span span) implements TypedExpression {
    /** Returns an int or a float as a float. */
    public float number() {
      return type.isInt() ? (float) value.intAt(0) : value.floatAt(0);
    }
  }

  /** A whole variable. */
  record Whole(VariableEntity variable, OslType type, Span span) implements Location {}

  /** A field of a struct. */
  record Field(VariableEntity variable, Location base, int field, OslType type, Span span)
      implements Location {}

  /** An element of an array. */
  record Element(
      VariableEntity variable, Location base, TypedExpression index, OslType type, Span span)
      implements Location {}

  /** A component of a triple (one index) or of a matrix (two). */
  record Component(
      VariableEntity variable,
      Location base,
      List<TypedExpression> indices,
      OslType type,
      Span span)
      implements Location {}

  /** A built-in unary operator. */
  record Unary(Operator operator, TypedExpression operand, OslType type, Span span)
      implements TypedExpression {}

  /** A built-in binary operator. In a product with a closure, the closure is on the left. */
  record Binary(
      Operator operator, TypedExpression left, TypedExpression right, OslType type, Span span)
      implements TypedExpression {}

  /** An increment or a decrement. */
  record Step(Operator operator, Location target, boolean prefix, OslType type, Span span)
      implements TypedExpression {}

  /** An assignment. {@code a += b} is {@code a = a + b}. */
  record Assign(Location target, TypedExpression value, OslType type, Span span)
      implements TypedExpression {}

  /** A choice that evaluates only the chosen value. */
  record Ternary(
      TypedExpression condition,
      TypedExpression ifTrue,
      TypedExpression ifFalse,
      OslType type,
      Span span)
      implements TypedExpression {}

  /** Values evaluated in turn, giving the last. */
  record Sequence(List<TypedExpression> items, OslType type, Span span)
      implements TypedExpression {}

  /** An explicit conversion. */
  record Cast(TypedExpression operand, OslType type, Span span) implements TypedExpression {}

  /** A number, triple or matrix made from its arguments, in braces or in parentheses. */
  record Construct(List<TypedExpression> arguments, boolean braced, OslType type, Span span)
      implements TypedExpression {}

  /** The first fields of a struct or elements of an array, in braces or in parentheses. */
  record Aggregate(List<TypedExpression> items, boolean braced, OslType type, Span span)
      implements TypedExpression {}

  /**
   * An argument of a call.
   *
   * @param type what it is converted to
   * @param access {@code r}, {@code w} or {@code W} for read, written or both
   * @param differentiated whether the op takes its derivatives
   */
  record Argument(TypedExpression value, OslType type, char access, boolean differentiated) {}

  /** A call of a function whose body is inlined. */
  record InlineCall(FunctionEntity function, List<Argument> arguments, OslType type, Span span)
      implements TypedExpression {}

  /** A call that is one op. */
  record OpCall(String op, List<Argument> arguments, OslType type, Span span)
      implements TypedExpression {}
}
