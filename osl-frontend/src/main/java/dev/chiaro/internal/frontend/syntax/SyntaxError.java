package dev.chiaro.internal.frontend.syntax;

/** Unwinds the parser to a place from which it can go on. The error is already in the log. */
final class SyntaxError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  SyntaxError() {
    super(null, null, false, false);
  }
}
