package dev.chiaro.internal.ir.text;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.IrException;
import java.util.Arrays;
import java.util.HexFormat;

/** Reads the words, signs and strings of IR text, and places errors in it. */
final class IrLexer {
  private static final char BYTE_ORDER_MARK = 0xfeff;

  private final String file;
  private final String text;

  /** The text and a zero, which ends every token. The library is read before the JIT has run. */
  private final char[] chars;

  private int at;

  IrLexer(String file, String text) {
    this.file = file;
    this.text = !text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK ? text.substring(1) : text;
    chars = Arrays.copyOf(this.text.toCharArray(), this.text.length() + 1);
  }

  static boolean isWordPart(int c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '_'
        || c == '.'
        || c == '$'
        || c == '-';
  }

  /** The offset of the next token. */
  int position() {
    while (true) {
      char c = chars[at];
      if (c == ';') {
        int lineEnd = text.indexOf('\n', at);
        at = lineEnd < 0 ? text.length() : lineEnd;
      } else if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
        at++;
      } else {
        return at;
      }
    }
  }

  boolean atEnd() {
    return position() == text.length();
  }

  boolean sees(char sign) {
    return chars[position()] == sign;
  }

  boolean accept(char sign) {
    boolean seen = chars[position()] == sign;
    at += seen ? 1 : 0;
    return seen;
  }

  void expect(char sign) {
    if (!accept(sign)) {
      throw expected("'" + sign + "'");
    }
  }

  /** Takes a keyword or an arrow, if it is next. */
  boolean accept(String word) {
    if (chars[position()] != word.charAt(0)) {
      return false;
    }
    int end = at + word.length();
    boolean seen = text.startsWith(word, at) && !isWordPart(chars[end]);
    at = seen ? end : at;
    return seen;
  }

  void expect(String word) {
    if (!accept(word)) {
      throw expected("'" + word + "'");
    }
  }

  String word(String what) {
    int start = position();
    while (isWordPart(chars[at])) {
      at++;
    }
    if (at == start) {
      throw expected(what);
    }
    return text.substring(start, at);
  }

  /** The choice whose {@code toString} is the next word. */
  <T> T oneOf(T[] choices, String what) {
    for (T choice : choices) {
      if (accept(String.valueOf(choice))) {
        return choice;
      }
    }
    throw expected(what);
  }

  ByteString quoted() {
    int start = position();
    expect('"');
    ByteString.Builder string = new ByteString.Builder();
    for (int plain = at; ; ) {
      char c = at < text.length() ? text.charAt(at++) : '\n';
      if (c == '\n') {
        throw error(start, "the string is not closed");
      }
      if (c == '"' || c == '\\') {
        string.append(text.substring(plain, at - 1));
        if (c == '"') {
          return string.build();
        }
        string.append(escape());
        plain = at;
      }
    }
  }

  /** Two digits give a byte, and four a character. */
  private ByteString escape() {
    int start = at - 1;
    int digits = text.startsWith("u", at) ? 4 : 2;
    at += digits == 4 ? 5 : 2;
    try {
      String unit = Character.toString(HexFormat.fromHexDigits(text, at - digits, at));
      return digits == 4 ? ByteString.of(unit) : ByteString.ofLatin1(unit);
    } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
      throw error(start, "a backslash takes two hexadecimal digits, or 'u' and four");
    }
  }

  IrException expected(String what) {
    return error(position(), "expected " + what + (atEnd() ? " before the end of the text" : ""));
  }

  IrException error(int offset, String message) {
    int lineStart = text.lastIndexOf('\n', offset - 1) + 1;
    long line = text.substring(0, lineStart).lines().count() + 1;
    return new IrException(
        file + ":" + line + ":" + (offset - lineStart + 1) + ": error: " + message);
  }
}
