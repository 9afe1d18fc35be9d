package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A checked statement. Blocks are gone, since names are already resolved. */
public sealed interface Statement {
  /** Gives a variable its first value. */
  record Initialize(VariableEntity variable, TypedExpression value, Span span)
      implements Statement {}

  /** Evaluates an expression for its effects. */
  record Evaluate(TypedExpression value) implements Statement {}

  /** A branch. */
  record If(TypedExpression condition, List<Statement> ifTrue, List<Statement> ifFalse, Span span)
      implements Statement {}

  /** A {@code for}, {@code while} or {@code dowhile}. */
  record Loop(
      String op,
      List<Statement> init,
      TypedExpression condition,
      List<Statement> body,
      List<Statement> step,
      Span span)
      implements Statement {}

  /** A {@code break}, a {@code continue}, or the {@code exit} that leaves the shader. */
  record Jump(String op, Span span) implements Statement {}

  /** Leaves the enclosing function. */
  record Return(@Nullable TypedExpression value, Span span) implements Statement {}
}
