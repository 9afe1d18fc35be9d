package dev.chiaro.internal.frontend.syntax;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.DiagnosticLog;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.preprocess.Token;
import dev.chiaro.internal.frontend.preprocess.TokenSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The parser's place in the tokens, with look-ahead, error reports and the limit on nesting. */
final class TokenCursor {
  private static final int MAX_NESTING = 10_000;
  private static final Set<String> KEYWORDS =
      Set.of(
          "and",
          "break",
          "closure",
          "color",
          "continue",
          "do",
          "else",
          "float",
          "for",
          "if",
          "illuminance",
          "illuminate",
          "int",
          "matrix",
          "normal",
          "not",
          "or",
          "output",
          "point",
          "public",
          "return",
          "string",
          "struct",
          "vector",
          "void",
          "while");
  private static final Set<String> RESERVED =
      Set.of(
          "bool",
          "case",
          "char",
          "class",
          "const",
          "default",
          "double",
          "enum",
          "extern",
          "false",
          "friend",
          "inline",
          "long",
          "private",
          "protected",
          "short",
          "signed",
          "sizeof",
          "static",
          "switch",
          "template",
          "this",
          "true",
          "typedef",
          "uniform",
          "union",
          "unsigned",
          "varying",
          "virtual");

  private final TokenSource source;
  private final DiagnosticLog log;
  private final List<Token> ahead = new ArrayList<>();
  private Token current;
  private Token previous;
  private int nesting;
  private int braces;
  private int errors;

  TokenCursor(TokenSource source, DiagnosticLog log) {
    this.source = source;
    this.log = log;
    current = source.next();
    previous = current;
  }

  Token peek() {
    return current;
  }

  /** Returns the token {@code distance} after the current one. */
  Token peek(int distance) {
    while (ahead.size() < distance) {
      ahead.add(source.next());
    }
    return ahead.get(distance - 1);
  }

  Token take() {
    previous = current;
    current = ahead.isEmpty() ? source.next() : ahead.removeFirst();
    if (previous.kind() == Token.Kind.PUNCTUATION) {
      char c = previous.text().charAt(0);
      braces += c == '{' ? 1 : c == '}' && braces > 0 ? -1 : 0;
    }
    return previous;
  }

  boolean at(String text) {
    return current.is(text);
  }

  boolean accept(String text) {
    if (!current.is(text)) {
      return false;
    }
    take();
    return true;
  }

  Token expect(String text) {
    if (!current.is(text)) {
      throw expected("'" + text + "'");
    }
    return take();
  }

  static boolean isName(Token token) {
    return token.isWord() && !KEYWORDS.contains(token.text()) && !RESERVED.contains(token.text());
  }

  Token name(String what) {
    if (!isName(current)) {
      throw expected(what);
    }
    return take();
  }

  /** Reports that {@code what} should stand here. */
  SyntaxError expected(String what) {
    if (current.kind() == Token.Kind.INVALID) {
      boolean string = current.text().startsWith("\"");
      return fail(current.span(), string ? "the string has no closing quote" : stray(current));
    }
    if (RESERVED.contains(current.text())) {
      return fail(current.span(), current.describe() + " is a reserved word");
    }
    Span here = current.isEnd() ? previous.span() : current.span();
    Problem error = Problem.error(here, "expected " + what + ", found " + current.describe());
    if (previous.span().outermost().line() != here.outermost().line()) {
      error = error.withNote(previous.span(), "it would follow " + previous.describe());
    }
    log.report(error);
    errors++;
    return new SyntaxError();
  }

  SyntaxError fail(Span span, String message) {
    log.error(span, message);
    errors++;
    return new SyntaxError();
  }

  /** Returns how many syntax errors there have been. */
  int errors() {
    return errors;
  }

  /** Returns how many braces are open. */
  int braces() {
    return braces;
  }

  /** Skips the rest of a statement or declaration that began with {@code depth} braces open. */
  void recover(int depth) {
    while (!current.isEnd() && !(depth > 0 && braces == depth && at("}"))) {
      Token skipped = take();
      boolean closes = skipped.is("}") && !at(";") && !at(",") && !at(")") && !at("else");
      if (braces <= depth && (closes || skipped.is(";"))) {
        return;
      }
    }
  }

  /** Goes one level deeper into the tree, and returns the level to restore afterwards. */
  int descend() {
    if (nesting == MAX_NESTING) {
      throw new DiagnosticException(
          current.span(), "the code is nested deeper than the limit of " + MAX_NESTING);
    }
    return nesting++;
  }

  void restore(int level) {
    nesting = level;
  }

  /** The code point shows what may be invisible, such as a no-break space. */
  private static String stray(Token token) {
    int character = token.text().codePointAt(0);
    return "stray character "
        + token.describe()
        + (character < 0x80 ? "" : " (U+%04X)".formatted(character));
  }
}
