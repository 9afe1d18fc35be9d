package dev.chiaro.internal.frontend.oso;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Escapes;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over {@code .oso} text that reads one word, number or string at a time. It mostly runs
 * before the JIT has compiled it, so its loops call nothing.
 */
final class OsoScanner {
  private static final int WORD_START = 1;
  private static final int NUMBER_START = 2;
  private static final byte[] KINDS = kinds();
  private static final int MOST_SAFE_DIGITS = 9;
  private static final int RECENT = 1 << 9;

  private final SourceFile file;
  private final String text;

  /** The text and one more newline, at which every loop stops. */
  private final byte[] bytes;

  /** Words by their hash, and where they were. Most come again, and are then not made anew. */
  private final @Nullable String[] recent = new String[RECENT];

  private final int[] recentStarts = new int[RECENT];
  private final int[] recentLengths = new int[RECENT];
  private int at;
  private int tokenStart;

  OsoScanner(SourceFile file) {
    this.file = file;
    text = file.bytes().latin1();
    bytes = Arrays.copyOf(file.bytes().toByteArray(), text.length() + 1);
    bytes[text.length()] = '\n';
  }

  private static byte[] kinds() {
    byte[] kinds = new byte[256];
    Arrays.fill(kinds, 'a', 'z' + 1, (byte) WORD_START);
    Arrays.fill(kinds, 'A', 'Z' + 1, (byte) WORD_START);
    Arrays.fill(kinds, '0', '9' + 1, (byte) NUMBER_START);
    kinds['_'] = kinds['$'] = WORD_START;
    kinds['-'] = kinds['+'] = kinds['.'] = NUMBER_START;
    return kinds;
  }

  /** Skips blanks and a comment, and returns the next character; a newline at the end. */
  char peek() {
    int c = bytes[at];
    while (c == ' ' || c == '\t' || c == '\f' || c == 0x0b) {
      c = bytes[++at];
    }
    if (c == '#') {
      while (c != '\n') {
        c = bytes[++at];
      }
    }
    return (char) (c & 0xff);
  }

  /** Moves to the next line that holds something, and says whether there is one. */
  boolean nextLine() {
    while (peek() == '\n' && at < text.length()) {
      at++;
    }
    return at < text.length() && !(bytes[at] == '%' && text.startsWith("%preprocessed_source", at));
  }

  /** Whether the next token is the first thing on its line, with no indentation. */
  boolean atMargin() {
    return at == 0 || bytes[at - 1] == '\n';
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
    return KINDS[peek()] == WORD_START;
  }

  boolean atNumber() {
    return KINDS[peek()] == NUMBER_START;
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
    int end = at;
    int value = 0;
    while (bytes[end] >= '0' && bytes[end] <= '9') {
      value = 10 * value + bytes[end++] - '0';
    }
    if (KINDS[bytes[end] & 0xff] == 0 && end - at <= MOST_SAFE_DIGITS) {
      tokenStart = at;
      at = end;
      return value;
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
    skipString();
    return Escapes.unescape(file.bytes().substring(tokenStart + 1, at - 1));
  }

  /** Reads a quoted string of a few letters, and leaves any escapes alone. */
  String letters() {
    skipString();
    return spelling(tokenStart + 1, at - 1);
  }

  private void skipString() {
    if (peek() != '"') {
      throw expected("a string");
    }
    tokenStart = at++;
    while (bytes[at] != '\n') {
      byte c = bytes[at++];
      if (c == '"') {
        return;
      }
      if (c == '\\' && at < text.length()) {
        at++;
      }
    }
    throw error("the string has no closing quote");
  }

  /** Moves to the closing brace of the hint being read. */
  void skipHintBody() {
    for (int c = bytes[at]; c != '}' && c != '\n' && c != '#'; c = bytes[at]) {
      if (c == '"') {
        skipString();
      } else {
        at++;
      }
    }
  }

  private String run() {
    int end = at + 1;
    while (KINDS[bytes[end] & 0xff] != 0) {
      end++;
    }
    tokenStart = at;
    at = end;
    return spelling(tokenStart, end);
  }

  private String spelling(int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = 31 * hash + bytes[i];
    }
    int slot = hash & (RECENT - 1);
    String word = recent[slot];
    int same = from;
    if (word != null && recentLengths[slot] == to - from) {
      for (int known = recentStarts[slot]; same < to && bytes[same] == bytes[known]; known++) {
        same++;
      }
      if (same == to) {
        return word;
      }
    }
    word = text.substring(from, to);
    recent[slot] = word;
    recentStarts[slot] = from;
    recentLengths[slot] = to - from;
    return word;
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
}
