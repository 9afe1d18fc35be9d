package dev.chiaro.internal.frontend.diag;

import java.util.ArrayList;
import java.util.List;

/** Lays a diagnostic out as a headline, a source excerpt with a caret, and indented notes. */
final class DiagnosticPrinter {
  private static final int CONTEXT_BYTES = 100;
  private static final int MAX_EXPANSIONS_SHOWN = 6;

  private DiagnosticPrinter() {}

  static String render(Problem diagnostic) {
    StringBuilder out = new StringBuilder();
    Span span = diagnostic.span();
    if (span != null) {
      out.append(span.outermost()).append(": ");
    }
    out.append(diagnostic.severity() == Problem.Severity.ERROR ? "error: " : "warning: ");
    out.append(printable(diagnostic.message())).append('\n');
    if (span != null) {
      excerpt(out, span.outermost(), diagnostic.label());
      expansions(out, span);
    }
    for (Problem.Note note : diagnostic.notes()) {
      out.append("  note: ").append(printable(note.message()));
      Span where = note.span();
      if (where != null) {
        out.append(" (").append(where.outermost()).append(')');
      }
      out.append('\n');
    }
    return out.toString();
  }

  private static void expansions(StringBuilder out, Span innermost) {
    List<String> notes = new ArrayList<>();
    Span span = innermost;
    for (Span.Expansion use = span.expansion(); use != null; use = span.expansion()) {
      if (notes.size() < MAX_EXPANSIONS_SHOWN) {
        StringBuilder note = new StringBuilder("  note: in the expansion of macro '");
        note.append(use.macro()).append("' (").append(span).append(")\n");
        excerpt(note, span, "");
        notes.add(note.toString());
      }
      span = use.site();
    }
    for (String note : notes.reversed()) {
      out.append(note);
    }
  }

  private static void excerpt(StringBuilder out, Span span, String label) {
    SourceFile file = span.file();
    int line = span.line();
    int from =
        characterStart(
            file, Math.max(file.lineStart(line), span.start() - CONTEXT_BYTES), span.start());
    int to =
        characterStart(
            file, Math.min(file.lineEnd(line), span.start() + CONTEXT_BYTES), file.lineEnd(line));
    int markEnd = Math.min(to, span.end());
    String before = shown(file, from, span.start());
    String marked = shown(file, span.start(), markEnd);
    String number = Integer.toString(line);
    String gutter = " ".repeat(Math.max(5, number.length() + 1));
    out.append(gutter, number.length(), gutter.length()).append(number).append(" | ");
    out.append(before).append(marked).append(shown(file, markEnd, to)).append('\n');
    out.append(gutter).append(" | ").repeat(' ', before.codePointCount(0, before.length()));
    out.repeat('^', Math.max(1, marked.codePointCount(0, marked.length())));
    if (!label.isEmpty()) {
      out.append(' ').append(printable(label));
    }
    out.append('\n');
  }

  /** Moves an offset past the bytes that continue a character, so that a cut splits none. */
  private static int characterStart(SourceFile file, int offset, int limit) {
    int at = offset;
    while (at < Math.min(limit, offset + 3) && (file.bytes().at(at) & 0xc0) == 0x80) {
      at++;
    }
    return at;
  }

  private static String shown(SourceFile file, int from, int to) {
    return printable(file.text(from, to).replace("\t", "    "));
  }

  /** Keeps control characters in the input from reaching the terminal. */
  private static String printable(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      if (Character.isISOControl(chars[i]) && chars[i] != '\n') {
        chars[i] = '?';
      }
    }
    return new String(chars);
  }
}
