package dev.chiaro.internal.frontend.oso;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Escapes;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;

/** A cursor over {@code .oso} text that reads one word, number or string at a time. */
final class OsoScanner {
  private final SourceFile file;
  private final String text;
  private int at;
  private int tokenStart;

  OsoScanner(SourceFile file) {
    this.file = file;
    text = file.bytes().latin1();
  }

  /** Skips blanks and a comment, and returns the next character; a newline at the end. */
  char peek() {
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == '#') {
        int newline = text.indexOf('\n', at);
        at = newline < 0 ? text.length() : newline;
      } else if (c == ' ' || c == '\t' || c == '\f' || c == 0x0b) {
        at++;
      } else {
        return c;
      }
    }
    return '\n';
  }

  /** Moves to the next line that holds something, and says whether there is one. */
  boolean nextLine() {
    while (peek() == '\n' && at < text.length()) {
      at++;
    }
    return at < text.length() && !text.startsWith("%preprocessed_source", at);
  }

  /** Whether the next token is the first thing on its line, with no indentation. */
  boolean atMargin() {
    return at == 0 || text.charAt(at - 1) == '\n';
  }

  void endLine() {
    if (peek() != '\n') {
      throw expected("the end of the line");
    }
  }

  boolean accept(char wanted) {
    if (peek() != wanted) {
      return false;
    }
    at++;
    return true;
  }

  void expect(char wanted) {
    if (!accept(wanted)) {
      throw expected("'" + wanted + "'");
    }
  }

  boolean atWord() {
    return isWordStart(peek());
  }

  boolean atNumber() {
    char c = peek();
    return isDigit(c) || c == '-' || c == '+' || c == '.';
  }

  String word(String what) {
    if (!atWord()) {
      throw expected(what);
    }
    return run();
  }

  int integer() {
    if (!atNumber()) {
      throw expected("an integer");
    }
    String digits = run();
    try {
      return Integer.parseInt(digits);
    } catch (NumberFormatException e) {
      throw error("'" + digits + "' is not an integer");
    }
  }

  float real() {
    if (!atNumber() && !atWord()) {
      throw expected("a number");
    }
    String digits = run();
    try {
      return switch (digits) {
        case "inf" -> Float.POSITIVE_INFINITY;
        case "-inf" -> Float.NEGATIVE_INFINITY;
        case "nan", "-nan" -> Float.NaN;
        default -> Float.parseFloat(digits);
      };
    } catch (NumberFormatException e) {
      throw error("'" + digits + "' is not a number");
    }
  }

  ByteString string() {
    return Escapes.unescape(rawString());
  }

  /** Reads a quoted string and leaves its escapes alone. */
  ByteString rawString() {
    if (peek() != '"') {
      throw expected("a string");
    }
    tokenStart = at++;
    while (at < text.length() && text.charAt(at) != '\n') {
      char c = text.charAt(at++);
      if (c == '"') {
        return file.bytes().substring(tokenStart + 1, at - 1);
      }
      if (c == '\\' && at < text.length()) {
        at++;
      }
    }
    throw error("the string has no closing quote");
  }

  /** Moves to the closing brace of the hint being read. */
  void skipHintBody() {
    for (char c = peek(); c != '}' && c != '\n'; c = peek()) {
      if (c == '"') {
        rawString();
      } else {
        at++;
      }
    }
  }

  private String run() {
    tokenStart = at++;
    while (at < text.length()) {
      char c = text.charAt(at);
      if (!isWordStart(c) && !isDigit(c) && c != '.' && c != '-' && c != '+') {
        break;
      }
      at++;
    }
    return text.substring(tokenStart, at);
  }

  /** Returns the span of the last word, number or string. */
  Span lastSpan() {
    return new Span(file, tokenStart, at);
  }

  DiagnosticException error(String message) {
    return new DiagnosticException(lastSpan(), message);
  }

  DiagnosticException expected(String what) {
    String found = at == text.length() ? ", but the file ends here" : "";
    return new DiagnosticException(new Span(file, at, at), "expected " + what + found);
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordStart(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
  }
}
