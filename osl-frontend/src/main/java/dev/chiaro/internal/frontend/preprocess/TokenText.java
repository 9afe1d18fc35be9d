package dev.chiaro.internal.frontend.preprocess;

import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.Escapes;
import java.util.List;

/** Turns tokens back into text, as byte strings. */
public final class TokenText {
  private static final int MAX_BLANK_LINES = 8;

  private TokenText() {}

  /** Returns the tokens on one line, spaced as they were written. */
  static String spell(List<Token> tokens) {
    StringBuilder out = new StringBuilder();
    for (Token token : tokens) {
      out.append(token.spaced() && !out.isEmpty() ? " " : "").append(token.text());
    }
    return out.toString();
  }

  /** Returns a string literal whose value is {@code bytes}. */
  static String quote(String bytes) {
    return "\"" + Escapes.escape(bytes) + "\"";
  }

  /** Returns all of {@code tokens} as source text, with line markers that keep their places. */
  public static String print(TokenSource tokens) {
    StringBuilder out = new StringBuilder();
    String file = "";
    int line = 0;
    Token previous = null;
    for (Token token = tokens.next(); !token.isEnd(); token = tokens.next()) {
      Span span = token.span().outermost();
      int gap = span.line() - line;
      boolean sameFile = span.file().name().equals(file);
      if (previous != null && sameFile && gap <= 0 && gap >= -MAX_BLANK_LINES) {
        out.append(token.spaced() || mayFuse(previous, token) ? " " : "");
      } else {
        file = span.file().name();
        line = span.line();
        if (sameFile && gap > 0 && gap <= MAX_BLANK_LINES) {
          out.repeat('\n', gap);
        } else {
          out.append(out.isEmpty() ? "# " : "\n# ").append(line).append(' ');
          out.append(quote(ByteStrings.encode(file))).append('\n');
        }
        out.repeat(' ', span.start() - span.file().lineStart(line));
      }
      out.append(token.text());
      previous = token;
    }
    return out.append('\n').toString();
  }

  /** Whether two tokens that a macro brought together could be read back as one. */
  private static boolean mayFuse(Token left, Token right) {
    boolean fromMacro = left.span().expansion() != null || right.span().expansion() != null;
    boolean apart = left.span().end() != right.span().start();
    return (fromMacro || apart) && !isSeparator(left) && !isSeparator(right);
  }

  private static boolean isSeparator(Token token) {
    return token.text().length() == 1 && "(){},;".contains(token.text());
  }
}
