package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.DiagnosticLog;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** What the parts of the checker share: the current scope, the struct types and the log. */
final class CheckContext {
  final boolean library;
  final CallListener listener;
  final Map<String, Struct> structs = new HashMap<>();

  /** The functions that checked code calls and whose bodies are not yet checked. */
  final Deque<FunctionEntity> called = new ArrayDeque<>();

  Scope scope;

  /** The name of the function being checked, or empty. */
  String function = "";

  /** Set while a brace list is tried against an overload: it must be complete, and is silent. */
  boolean trying;

  /** Set once a syntax error has cost a declaration, after which unknown names are no news. */
  boolean namesMissing;

  private final DiagnosticLog log;

  CheckContext(DiagnosticLog log, boolean library, CallListener listener) {
    this.listener = listener;
    this.log = log;
    this.library = library;
    scope = Scope.global(library);
  }

  Struct struct(OslType type) {
    return Objects.requireNonNull(structs.get(type.structName()));
  }

  void warning(Span span, String message) {
    report(Problem.warning(span, message));
  }

  void error(Span span, String message) {
    report(Problem.error(span, message));
  }

  /** Reports an error in an expression, and returns what stands for that expression. */
  TypedExpression invalid(Span span, String message) {
    error(span, message);
    return new TypedExpression.Invalid(span);
  }

  void unknownName(Problem error) {
    if (!namesMissing) {
      report(error);
    }
  }

  void report(Problem diagnostic) {
    if (!trying) {
      log.report(diagnostic);
    }
  }
}
