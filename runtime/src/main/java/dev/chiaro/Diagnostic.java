package dev.chiaro;

import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.Span;
import java.util.List;

/** An error or a warning about a shader or a group. */
public final class Diagnostic {
  private final boolean isError;
  private final String file;
  private final int line;
  private final int column;
  private final String message;
  private final String sourceLine;
  private final String rendered;

  Diagnostic(Problem found) {
    isError = found.severity() == Problem.Severity.ERROR;
    Span span = found.span();
    Span place = span == null ? null : span.outermost();
    file = place == null ? "" : place.file().name();
    line = place == null ? 0 : place.line();
    column = place == null ? 0 : place.column();
    sourceLine = place == null ? "" : place.file().line(line);
    message = found.message();
    rendered = found.render().stripTrailing();
  }

  static List<Diagnostic> all(List<Problem> found) {
    return found.stream().map(Diagnostic::new).toList();
  }

  static Diagnostic warning(String message) {
    return new Diagnostic(Problem.warning(null, message));
  }

  /** Whether it is an error, rather than a warning. */
  public boolean isError() {
    return isError;
  }

  /** The file that it points into, or empty if it has no place. */
  public String file() {
    return file;
  }

  /** The line, counted from 1; 0 if it has no place. */
  public int line() {
    return line;
  }

  /** The column in characters, counted from 1; 0 if it has no place. */
  public int column() {
    return column;
  }

  /** The text of that line, or empty. */
  public String sourceLine() {
    return sourceLine;
  }

  /** What is wrong. The wording may change between releases. */
  public String message() {
    return message;
  }

  /** The lines to show to a user: the place and the message, then an excerpt and any notes. */
  @Override
  public String toString() {
    return rendered;
  }
}
