package dev.chiaro.internal.frontend.preprocess;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Escapes;
import dev.chiaro.internal.frontend.diag.Span;
import java.util.List;

/** Turns tokens back into text. */
public final class TokenText {
  private static final int MAX_BLANK_LINES = 8;

  private TokenText() {}

  /** Returns the tokens on one line, spaced as they were written. */
  static ByteString spell(List<Token> tokens) {
    ByteString.Builder out = new ByteString.Builder();
    for (Token token : tokens) {
      out.append(token.spaced() && out.length() > 0 ? " " : "").append(token.spelling());
    }
    return out.build();
  }

  /** Returns a string literal whose value is {@code bytes}. */
  static ByteString quote(ByteString bytes) {
    return ByteString.concat('"', Escapes.escape(bytes), '"');
  }

  /** Returns all of {@code tokens} as source text, with line markers that keep their places. */
  public static ByteString print(TokenSource tokens) {
    ByteString.Builder out = new ByteString.Builder();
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
          out.append("\n".repeat(gap));
        } else {
          out.append(out.length() == 0 ? "# " : "\n# ").append(line).append(' ');
          out.append(quote(ByteString.of(file))).append('\n');
        }
        out.append(" ".repeat(span.start() - span.file().lineStart(line)));
      }
      out.append(token.spelling());
      previous = token;
    }
    return out.append('\n').build();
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
