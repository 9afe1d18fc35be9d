package dev.chiaro.internal.frontend.diag;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the diagnostics of one compilation, each once. */
public final class DiagnosticLog {
  private static final int MAX_ERRORS = 100;
  private static final int MAX_WARNINGS = 1000;

  private final boolean warningsAreErrors;
  private final List<Problem> diagnostics = new ArrayList<>();
  private final Set<String> seen = new HashSet<>();
  private final Set<String> quietLines = new HashSet<>();
  private int errors;

  public DiagnosticLog(boolean warningsAreErrors) {
    this.warningsAreErrors = warningsAreErrors;
  }

  public void error(@Nullable Span span, String message) {
    report(Problem.error(span, message));
  }

  public void warning(@Nullable Span span, String message) {
    report(Problem.warning(span, message));
  }

  /**
   * Records a diagnostic.
   *
   * @throws DiagnosticException when there are too many errors to go on
   */
  public void report(Problem diagnostic) {
    Span span = diagnostic.span() == null ? null : diagnostic.span().outermost();
    boolean warning = diagnostic.severity() == Problem.Severity.WARNING;
    if (warning && (diagnostics.size() >= MAX_WARNINGS || isQuiet(span))) {
      return;
    }
    String place = span == null ? "" : span.file().name() + ":" + span.start();
    if (!seen.add(place + ":" + diagnostic.message())) {
      return;
    }
    if (warning && !warningsAreErrors) {
      diagnostics.add(diagnostic);
      return;
    }
    diagnostics.add(diagnostic.withSeverity(Problem.Severity.ERROR));
    if (++errors == MAX_ERRORS) {
      throw new DiagnosticException("stopping after " + MAX_ERRORS + " errors");
    }
  }

  /** Drops the warnings of the line that follows {@code span}. */
  public void silenceNextLine(Span span) {
    quietLines.add(span.file().name() + ":" + (span.line() + 1));
  }

  private boolean isQuiet(@Nullable Span span) {
    return span != null && quietLines.contains(span.file().name() + ":" + span.line());
  }

  public boolean hasErrors() {
    return errors > 0;
  }

  public List<Problem> diagnostics() {
    return List.copyOf(diagnostics);
  }
}
