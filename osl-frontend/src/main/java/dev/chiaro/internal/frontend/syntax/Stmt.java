package dev.chiaro.internal.frontend.syntax;

import dev.chiaro.internal.frontend.diag.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as written. */
public sealed interface Stmt
    permits Stmt.Block,
        Stmt.Variables,
        Stmt.Evaluate,
        Stmt.If,
        Stmt.Loop,
        Stmt.Jump,
        Stmt.Return,
        Decl.Function {

  /** Statements in braces; also the empty statement. */
  record Block(List<Stmt> statements) implements Stmt {}

  /** The variables of one declaration. */
  record Variables(List<Declarator> variables) implements Stmt {}

  /** An expression whose value is dropped. */
  record Evaluate(Expr expression) implements Stmt {}

  /** {@code if}, with an empty block when there is no {@code else}. */
  record If(Expr condition, Stmt ifTrue, Stmt ifFalse, Span span) implements Stmt {}

  /**
   * A loop.
   *
   * @param op {@code for}, {@code while} or {@code dowhile}
   */
  record Loop(String op, Stmt init, Expr condition, Stmt step, Stmt body, Span span)
      implements Stmt {}

  /** {@code break} or {@code continue}. */
  record Jump(String op, Span span) implements Stmt {}

  /** {@code return}, with or without a value. */
  record Return(@Nullable Expr value, Span span) implements Stmt {}
}
