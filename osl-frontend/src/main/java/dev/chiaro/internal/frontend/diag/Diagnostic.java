package dev.chiaro.internal.frontend.diag;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One error or warning.
 *
 * @param label a few words shown after the caret, or empty
 */
public record Diagnostic(
    Severity severity, @Nullable Span span, String message, String label, List<Note> notes) {

  /** Whether the work can still succeed. */
  public enum Severity {
    ERROR,
    WARNING
  }

  /** A further fact, with the place that it concerns if there is one. */
  public record Note(@Nullable Span span, String message) {}

  public Diagnostic {
    notes = List.copyOf(notes);
  }

  public static Diagnostic error(@Nullable Span span, String message) {
    return new Diagnostic(Severity.ERROR, span, message, "", List.of());
  }

  public static Diagnostic warning(@Nullable Span span, String message) {
    return new Diagnostic(Severity.WARNING, span, message, "", List.of());
  }

  public Diagnostic withSeverity(Severity newSeverity) {
    return new Diagnostic(newSeverity, span, message, label, notes);
  }

  public Diagnostic withLabel(String newLabel) {
    return new Diagnostic(severity, span, message, newLabel, notes);
  }

  public Diagnostic withNote(@Nullable Span where, String note) {
    List<Note> more = new ArrayList<>(notes);
    more.add(new Note(where, note));
    return new Diagnostic(severity, span, message, label, more);
  }

  /** Returns the lines to show to the user, each ended by a newline. */
  public String render() {
    return DiagnosticPrinter.render(this);
  }
}
