package dev.chiaro.internal.frontend.preprocess;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.diag.Span;

/**
 * A preprocessing token. Keywords are words like any other.
 *
 * @param spelling with a string's quotes and escapes
 * @param spaced whether white space comes before it
 * @param inert whether it is a macro's name met inside that macro, and so never expands
 */
public record Token(Kind kind, ByteString spelling, Span span, boolean spaced, boolean inert) {
  private static final int LONGEST_SHOWN = 40;

  /** The classes of token. */
  public enum Kind {
    WORD,
    NUMBER,
    STRING,
    PUNCTUATION,
    /** A stray character or an unclosed string: an error only if it reaches the parser. */
    INVALID,
    END
  }

  public String text() {
    return spelling.toString();
  }

  public boolean is(String text) {
    return text().equals(text);
  }

  public boolean isWord() {
    return kind == Kind.WORD;
  }

  public boolean isEnd() {
    return kind == Kind.END;
  }

  /** Returns what stands between the quotes of a string. */
  public ByteString unquoted() {
    return spelling.substring(1, spelling.length() - 1);
  }

  /** Returns the token as a message names it. */
  public String describe() {
    String text = text();
    boolean isLong = text.codePointCount(0, text.length()) > LONGEST_SHOWN;
    String shown =
        isLong ? text.substring(0, text.offsetByCodePoints(0, LONGEST_SHOWN)) + "..." : text;
    return isEnd() ? "the end of the input" : "'" + shown + "'";
  }

  Token respelled(Kind newKind, String text) {
    return respelled(newKind, ByteString.of(text));
  }

  Token respelled(Kind newKind, ByteString newSpelling) {
    return new Token(newKind, newSpelling, span, spaced, false);
  }

  Token withSpace(boolean space) {
    return space == spaced ? this : new Token(kind, spelling, span, space, inert);
  }

  Token asInert() {
    return new Token(kind, spelling, span, spaced, true);
  }

  Token expandedBy(Span.Expansion use) {
    return new Token(
        kind, spelling, new Span(span.file(), span.start(), span.end(), use), spaced, inert);
  }
}
