package dev.chiaro.internal.bytes;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads numbers and words off the front of a string, as C's {@code strtol} and {@code strtof} do.
 * Each read skips white space first, and takes nothing more if it fails. Wanted words are ASCII.
 */
public final class Cursor {
  private final String text;
  private int at;

  public Cursor(ByteString bytes) {
    text = bytes.latin1();
  }

  /** Reads the text as UTF-8, so positions count bytes. */
  public Cursor(String text) {
    this(ByteString.of(text));
  }

  public static boolean isSpace(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  /** The offset just after what has been read. */
  public int position() {
    return at;
  }

  /** Skips white space, and returns the offset of what follows it. */
  public int skipSpace() {
    at = end(at, Cursor::isSpace);
    return at;
  }

  public boolean atEnd() {
    return skipSpace() == text.length();
  }

  public boolean sees(String wanted) {
    return text.startsWith(wanted, skipSpace());
  }

  public boolean take(String wanted) {
    boolean found = sees(wanted);
    at += found ? wanted.length() : 0;
    return found;
  }

  /** The longest run of such bytes, which may be empty. */
  public ByteString takeWhile(IntPredicate wanted) {
    int start = skipSpace();
    at = end(start, wanted);
    return ByteString.ofLatin1(text.substring(start, at));
  }

  /** The text between double quotes with its escapes as they stand, or null. */
  public @Nullable ByteString takeQuoted() {
    if (sees("\"")) {
      for (int i = at + 1; i < text.length(); i += text.charAt(i) == '\\' ? 2 : 1) {
        if (text.charAt(i) == '"') {
          String body = text.substring(at + 1, i);
          at = i + 1;
          return ByteString.ofLatin1(body);
        }
      }
    }
    return null;
  }

  /** A decimal integer, saturated to the range of an int, or null. */
  public @Nullable Integer takeInt() {
    int digits = afterSign(skipSpace());
    int end = end(digits, Cursor::isDigit);
    if (end == digits) {
      return null;
    }
    return (int) Double.parseDouble(takeTo(end));
  }

  /** A decimal or hexadecimal number, an infinity or a NaN; or null. */
  public @Nullable Float takeFloat() {
    int start = afterSign(skipSpace());
    float sign = sees("-") ? -1 : 1;
    for (String word : new String[] {"infinity", "inf", "nan"}) {
      if (text.regionMatches(true, start, word, 0, word.length())) {
        at = start + word.length();
        return word.equals("nan") ? Float.NaN : sign * Float.POSITIVE_INFINITY;
      }
    }
    if (text.regionMatches(true, start, "0x", 0, 2)) {
      int mantissa = afterMantissa(start + 2, c -> c < 128 && Character.digit(c, 16) >= 0);
      if (mantissa > start + 2) {
        int end = afterExponent(mantissa, "p");
        return Float.parseFloat(takeTo(end) + (end == mantissa ? "p0" : ""));
      }
    }
    int mantissa = afterMantissa(start, Cursor::isDigit);
    return mantissa == start ? null : Float.valueOf(takeTo(afterExponent(mantissa, "e")));
  }

  private String takeTo(int end) {
    String taken = text.substring(at, end);
    at = end;
    return taken;
  }

  private int afterMantissa(int start, IntPredicate digit) {
    int whole = end(start, digit);
    if (!text.startsWith(".", whole)) {
      return whole;
    }
    int end = end(whole + 1, digit);
    return end == start + 1 ? start : end;
  }

  private int afterExponent(int start, String letter) {
    if (!text.regionMatches(true, start, letter, 0, 1)) {
      return start;
    }
    int digits = afterSign(start + 1);
    int end = end(digits, Cursor::isDigit);
    return end == digits ? start : end;
  }

  private int afterSign(int start) {
    return text.startsWith("-", start) || text.startsWith("+", start) ? start + 1 : start;
  }

  private int end(int start, IntPredicate wanted) {
    int end = start;
    while (end < text.length() && wanted.test(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }
}
