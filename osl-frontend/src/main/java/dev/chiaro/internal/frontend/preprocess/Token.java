package dev.chiaro.internal.frontend.preprocess;

import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.Span;

/**
 * A preprocessing token. Keywords are words like any other.
 *
 * @param text the spelling as a byte string, with a string's quotes and escapes
 * @param spaced whether white space comes before it
 * @param inert whether it is a macro's name met inside that macro, and so never expands
 */
public record Token(Kind kind, String text, Span span, boolean spaced, boolean inert) {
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

  public boolean is(String spelling) {
    return text.equals(spelling);
  }

  public boolean isWord() {
    return kind == Kind.WORD;
  }

  public boolean isEnd() {
    return kind == Kind.END;
  }

  /** Returns what stands between the quotes of a string. */
  public String unquoted() {
    return text.substring(1, text.length() - 1);
  }

  /** Returns the token as a message names it. */
  public String describe() {
    String shown = text.length() > 40 ? text.substring(0, 40) + "..." : text;
    return isEnd() ? "the end of the input" : "'" + ByteStrings.decode(shown) + "'";
  }

  Token respelled(Kind newKind, String newText) {
    return new Token(newKind, newText, span, spaced, false);
  }

  Token withSpace(boolean space) {
    return space == spaced ? this : new Token(kind, text, span, space, inert);
  }

  Token asInert() {
    return new Token(kind, text, span, spaced, true);
  }

  Token expandedBy(Span.Expansion use) {
    return new Token(
        kind, text, new Span(span.file(), span.start(), span.end(), use), spaced, inert);
  }
}
