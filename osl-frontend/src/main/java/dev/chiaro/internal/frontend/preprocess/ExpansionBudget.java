package dev.chiaro.internal.frontend.preprocess;

import dev.chiaro.internal.frontend.diag.DiagnosticException;

/** Bounds the work of one preprocessor run, so that runaway macros and includes end quickly. */
final class ExpansionBudget {
  private static final int MAX_TOKENS = 6_000_000;
  private static final int MAX_NESTING = 1000;

  private long tokens;
  private int nesting;

  /** Counts tokens that were read from a file or made by a macro. */
  void spend(int count, Token at) {
    tokens += count;
    if (tokens > MAX_TOKENS) {
      throw new DiagnosticException(
          at.span().outermost(),
          "the source, with macros expanded, passes the limit of " + MAX_TOKENS + " tokens");
    }
  }

  void enter(Token at) {
    if (++nesting > MAX_NESTING) {
      throw new DiagnosticException(
          at.span().outermost(),
          "macro arguments or #if terms are nested deeper than the limit of " + MAX_NESTING);
    }
  }

  void leave() {
    nesting--;
  }
}
