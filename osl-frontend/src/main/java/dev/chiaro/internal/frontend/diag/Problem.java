package dev.chiaro.internal.frontend.diag;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One error or warning.
 *
 * @param label a few words shown after the caret, or empty
 */
public record Problem(
    Severity severity, @Nullable Span span, String message, String label, List<Note> notes) {

  /** Whether the work can still succeed. */
  public enum Severity {
    ERROR,
    WARNING
  }

  /** A further fact, with the place that it concerns if there is one. */
  public record Note(@Nullable Span span, String message) {}

  public Problem {
    notes = List.copyOf(notes);
  }

  public static Problem error(@Nullable Span span, String message) {
    return new Problem(Severity.ERROR, span, message, "", List.of());
  }

  public static Problem warning(@Nullable Span span, String message) {
    return new Problem(Severity.WARNING, span, message, "", List.of());
  }

  public Problem withSeverity(Severity newSeverity) {
    return new Problem(newSeverity, span, message, label, notes);
  }

  public Problem withLabel(String newLabel) {
    return new Problem(severity, span, message, newLabel, notes);
  }

  public Problem withNote(@Nullable Span where, String note) {
    List<Note> more = new ArrayList<>(notes);
    more.add(new Note(where, note));
    return new Problem(severity, span, message, label, more);
  }

  /** Returns the lines to show to the user, each ended by a newline. */
  public String render() {
    return DiagnosticPrinter.render(this);
  }
}
