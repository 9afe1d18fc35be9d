package dev.chiaro.internal.frontend.syntax;

import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What may stand at the top level of a file. The span is that of the name. */
public sealed interface Decl {
  Span span();

  /** A struct type. */
  record Struct(String name, List<Declarator> fields, Span span) implements Decl {}

  /**
   * A function, which may also be declared inside another.
   *
   * @param body null for a prototype or a built-in
   * @param malformed whether the body had a syntax error, and so is not worth checking
   */
  record Function(
      OslType returnType,
      Span typeSpan,
      String name,
      List<Declarator> formals,
      List<Declarator> metadata,
      @Nullable List<Stmt> body,
      boolean malformed,
      Span span)
      implements Decl, Stmt {}

  /** The shader. Its body is empty if it had a syntax error. */
  record Shader(
      String kind,
      String name,
      List<Declarator> formals,
      List<Declarator> metadata,
      List<Stmt> body,
      Span span)
      implements Decl {}
}
