package dev.chiaro.internal.frontend.diag;

import org.jspecify.annotations.Nullable;

/**
 * The bytes {@code start} up to {@code end} of a file.
 *
 * @param expansion the use of the macro whose body holds these bytes, if any
 */
public record Span(SourceFile file, int start, int end, @Nullable Expansion expansion) {
  /** One use of a macro. */
  public record Expansion(String macro, Span site) {}

  public Span(SourceFile file, int start, int end) {
    this(file, start, end, null);
  }

  /** Returns the place, outside every macro, that led to this span. */
  public Span outermost() {
    Span span = this;
    while (span.expansion != null) {
      span = span.expansion.site();
    }
    return span;
  }

  /** Returns the span from this one through {@code last}, or this one if they lie apart. */
  public Span to(Span last) {
    boolean together = expansion == null && last.expansion == null && file.equals(last.file);
    return together && last.end > end ? new Span(file, start, last.end) : this;
  }

  public int line() {
    return file.lineOf(start);
  }

  /** Returns the column in characters, counted from 1. */
  public int column() {
    String before = file.text(file.lineStart(line()), start);
    return before.codePointCount(0, before.length()) + 1;
  }

  @Override
  public String toString() {
    return file.name() + ":" + line() + ":" + column();
  }
}
