package dev.chiaro.internal.frontend.diag;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The user's input is wrong. Commands print {@link #render()} and no stack trace. */
public final class DiagnosticException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Problem> diagnostics;

  public DiagnosticException(List<Problem> diagnostics) {
    this.diagnostics = List.copyOf(diagnostics);
  }

  public DiagnosticException(Problem diagnostic) {
    this(List.of(diagnostic));
  }

  public DiagnosticException(@Nullable Span span, String message) {
    this(Problem.error(span, message));
  }

  /** An error that has no place in a file. */
  public DiagnosticException(String message) {
    this(Problem.error(null, message));
  }

  /** Returns the errors, and the warnings met on the way, in the order found. */
  public List<Problem> diagnostics() {
    return diagnostics;
  }

  /** Returns the lines to show to the user, each ended by a newline. */
  public String render() {
    StringBuilder out = new StringBuilder();
    for (Problem diagnostic : diagnostics) {
      out.append(diagnostic.render());
    }
    return out.toString();
  }

  @Override
  public String getMessage() {
    return render().stripTrailing();
  }
}
