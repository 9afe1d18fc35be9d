package dev.chiaro.internal.frontend.syntax;

import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as written. Its span is that of its key token: the operator or the name. */
public sealed interface Expr {
  Span span();

  /** An int, float or string. */
  record Literal(OslType type, Values value, Span span) implements Expr {}

  /** A variable. */
  record Name(String name, Span span) implements Expr {}

  /** {@code base[i][j]...} */
  record Index(Expr base, List<Expr> indices, Span span) implements Expr {}

  /** {@code base.name} */
  record Member(Expr base, String name, Span span) implements Expr {}

  /** {@code -x}, {@code !x} or {@code ~x}. */
  record Unary(Operator operator, Expr operand, Span span) implements Expr {}

  /** {@code ++} or {@code --}, as {@code ADD} or {@code SUBTRACT}. */
  record Step(Operator operator, Expr target, boolean prefix, Span span) implements Expr {}

  /** {@code left op right} */
  record Binary(Operator operator, Expr left, Expr right, Span span) implements Expr {}

  /** {@code target = value}, or {@code target op= value}. */
  record Assign(@Nullable Operator operator, Expr target, Expr value, Span span) implements Expr {}

  /** {@code condition ? ifTrue : ifFalse} */
  record Ternary(Expr condition, Expr ifTrue, Expr ifFalse, Span span) implements Expr {}

  /** Two or more expressions joined by commas. */
  record Comma(List<Expr> items, Span span) implements Expr {}

  /** {@code (type) operand} */
  record Cast(OslType type, Expr operand, Span span) implements Expr {}

  /** {@code type(arguments)}, for a built-in type. */
  record Construct(OslType type, List<Expr> arguments, Span span) implements Expr {}

  /** A call of a function or of a struct's constructor. */
  record Call(String name, List<Expr> arguments, Span span) implements Expr {}

  /** A list in braces, which takes its type from where it stands. */
  record InitList(List<Expr> items, Span span) implements Expr {}
}
