package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.frontend.syntax.Operator;
import java.util.List;

/** A typed expression. Conversions are left implicit where a value is stored or passed. */
public sealed interface Value {
  OslType type();

  Span span();

  /** A value that can be written: a variable or a part of one. */
  sealed interface Location extends Value {
    Variable variable();
  }

  /** Stands for an expression whose error has been reported. */
  record Invalid(Span span) implements Value {
    @Override
    public OslType type() {
      return Types.ERROR;
    }
  }

  /** An int, float or string. */
  record Literal(OslType type, Values value, Span span) implements Value {
    /** Returns an int or a float as a float. */
    public float number() {
      return type.isInt() ? (float) value.intAt(0) : value.floatAt(0);
    }
  }

  /** A whole variable. */
  record Whole(Variable variable, OslType type, Span span) implements Location {}

  /** A field of a struct. */
  record Field(Variable variable, Location base, int field, OslType type, Span span)
      implements Location {}

  /** An element of an array. */
  record Element(Variable variable, Location base, Value index, OslType type, Span span)
      implements Location {}

  /** A component of a triple (one index) or of a matrix (two). */
  record Component(Variable variable, Location base, List<Value> indices, OslType type, Span span)
      implements Location {}

  /** A built-in unary operator. */
  record Unary(Operator operator, Value operand, OslType type, Span span) implements Value {}

  /** A built-in binary operator. In a product with a closure, the closure is on the left. */
  record Binary(Operator operator, Value left, Value right, OslType type, Span span)
      implements Value {}

  /** An increment or a decrement. */
  record Step(Operator operator, Location target, boolean prefix, OslType type, Span span)
      implements Value {}

  /** An assignment. {@code a += b} is {@code a = a + b}. */
  record Assign(Location target, Value value, OslType type, Span span) implements Value {}

  /** A choice that evaluates only the chosen value. */
  record Ternary(Value condition, Value ifTrue, Value ifFalse, OslType type, Span span)
      implements Value {}

  /** Values evaluated in turn, giving the last. */
  record Sequence(List<Value> items, OslType type, Span span) implements Value {}

  /** An explicit conversion. */
  record Cast(Value operand, OslType type, Span span) implements Value {}

  /** A number, triple or matrix made from its arguments, in braces or in parentheses. */
  record Construct(List<Value> arguments, boolean braced, OslType type, Span span)
      implements Value {}

  /** The first fields of a struct or elements of an array, in braces or in parentheses. */
  record Aggregate(List<Value> items, boolean braced, OslType type, Span span) implements Value {}

  /**
   * An argument of a call.
   *
   * @param type what it is converted to
   * @param access {@code r}, {@code w} or {@code W} for read, written or both
   * @param differentiated whether the op takes its derivatives
   */
  record Argument(Value value, OslType type, char access, boolean differentiated) {}

  /** A call of a function whose body is inlined. */
  record InlineCall(Function function, List<Argument> arguments, OslType type, Span span)
      implements Value {}

  /** A call that is one op. */
  record OpCall(String op, List<Argument> arguments, OslType type, Span span) implements Value {}
}
