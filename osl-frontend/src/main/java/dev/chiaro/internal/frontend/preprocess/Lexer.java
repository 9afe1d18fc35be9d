package dev.chiaro.internal.frontend.preprocess;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.preprocess.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** Cuts one file into preprocessing tokens, after joining lines that end in a backslash. */
public final class Lexer {
  private static final String PUNCTUATION = "()[]{},;:?.~!+-*/%&|^<>=#";
  private static final String[] SINGLES = new String[PUNCTUATION.length()];
  private static final String[] COMPOUNDS = {
    "<<=", ">>=", "...", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=",
    "&=", "|=", "^=", "<<", ">>", "[[", "##"
  };

  static {
    for (int i = 0; i < SINGLES.length; i++) {
      SINGLES[i] = PUNCTUATION.substring(i, i + 1).intern();
    }
  }

  /** From {@code position} of the joined text on, the file's offsets are {@code shift} higher. */
  private record Splice(int position, int shift) {}

  private final List<Splice> splices = new ArrayList<>();
  private final String text;
  private final char[] chars;
  private final int length;
  private SourceFile file;
  private int at;
  private int nextSplice;
  private int shift;
  private boolean lineStart = true;
  private boolean spaced;

  Lexer(SourceFile file) {
    this.file = file;
    text = joinLines(file.bytes().latin1());
    length = text.length();
    // The padding lets the scanner look ahead without checking bounds.
    chars = new char[length + 3];
    text.getChars(0, length, chars, 0);
  }

  /** Returns the tokens as written, directives included, up to any comment that never ends. */
  public static List<Token> tokens(SourceFile file) {
    List<Token> tokens = new ArrayList<>();
    Lexer lexer = new Lexer(file);
    try {
      for (Token token = lexer.next(); !token.isEnd(); token = lexer.next()) {
        tokens.add(token);
      }
    } catch (DiagnosticException _) {
      // The rest of the file is that comment.
    }
    return tokens;
  }

  private String joinLines(String source) {
    StringBuilder joined = new StringBuilder();
    int copied = 0;
    for (int slash = source.indexOf('\\'); slash >= 0; slash = source.indexOf('\\', slash + 1)) {
      int end = slash + 1;
      while (end < source.length() && (source.charAt(end) == ' ' || source.charAt(end) == '\t')) {
        end++;
      }
      if (source.startsWith("\n", end)) {
        joined.append(source, copied, slash);
        copied = end + 1;
        splices.add(new Splice(joined.length(), copied - joined.length()));
      }
    }
    return copied == 0 ? source : joined.append(source, copied, source.length()).toString();
  }

  SourceFile file() {
    return file;
  }

  /** Makes the next line number {@code line} of a file called {@code name}. */
  void renumber(String name, int line) {
    file = file.renumbered(name, line - 1 - file.lineOf(offset(at)));
  }

  /** Whether the next token is a {@code #} that starts its line. */
  boolean atDirective() {
    skipBlanks(true);
    return lineStart && chars[at] == '#';
  }

  /** Returns the tokens up to the end of the line. */
  List<Token> restOfLine(ExpansionBudget budget) {
    List<Token> tokens = new ArrayList<>();
    for (skipBlanks(false); at < length && chars[at] != '\n'; skipBlanks(false)) {
      Token token = next();
      budget.spend(1, token);
      tokens.add(token);
    }
    return tokens;
  }

  Token next() {
    skipBlanks(true);
    int start = at;
    int startOffset = offset(start);
    char c = chars[at];
    Kind kind;
    String spelling = null;
    if (at >= length) {
      kind = Kind.END;
    } else if (isLetter(c)) {
      kind = Kind.WORD;
      while (isLetter(chars[at]) || isDigit(chars[at])) {
        at++;
      }
    } else if (isDigit(c) || (c == '.' && isDigit(chars[at + 1]))) {
      kind = Kind.NUMBER;
      number();
    } else if (c == '"') {
      kind = string();
    } else {
      spelling = punctuation(c);
      kind = spelling.isEmpty() ? Kind.INVALID : Kind.PUNCTUATION;
      at += Math.max(1, spelling.length());
      while (c >= 0x80 && chars[at] >= 0x80) {
        at++;
      }
    }
    if (spelling == null || spelling.isEmpty()) {
      spelling = text.substring(start, at);
    }
    int endOffset = at == start ? startOffset : offset(at - 1) + 1;
    Token token =
        new Token(
            kind,
            ByteString.ofLatin1(spelling),
            new Span(file, startOffset, endOffset),
            spaced,
            false);
    lineStart = false;
    spaced = false;
    return token;
  }

  private void number() {
    boolean hex = chars[at] == '0' && (chars[at + 1] == 'x' || chars[at + 1] == 'X');
    for (char c = chars[at]; isLetter(c) || isDigit(c) || c == '.'; c = chars[at]) {
      at++;
      if (!hex && (c == 'e' || c == 'E') && (chars[at] == '+' || chars[at] == '-')) {
        at++;
      }
    }
  }

  private Kind string() {
    at++;
    while (at < length && chars[at] != '\n') {
      char c = chars[at++];
      if (c == '"') {
        return Kind.STRING;
      }
      if (c == '\\' && at < length && chars[at] != '\n') {
        at++;
      }
    }
    return Kind.INVALID;
  }

  private String punctuation(char first) {
    int single = PUNCTUATION.indexOf(first);
    if (single < 0) {
      return "";
    }
    char second = chars[at + 1];
    if (second == first || second == '=') {
      for (String compound : COMPOUNDS) {
        if (text.startsWith(compound, at)) {
          return compound;
        }
      }
    }
    return SINGLES[single];
  }

  private void skipBlanks(boolean newlines) {
    while (at < length) {
      char c = chars[at];
      if (c == ' ' || c == '\t' || c == '\f' || c == 0x0b) {
        at++;
      } else if (c == '\n' && newlines) {
        lineStart = true;
        at++;
      } else if (c == '/' && chars[at + 1] == '/') {
        int newline = text.indexOf('\n', at);
        at = newline < 0 ? length : newline;
      } else if (c == '/' && chars[at + 1] == '*') {
        int close = text.indexOf("*/", at + 2);
        if (close < 0) {
          int start = offset(at);
          throw new DiagnosticException(new Span(file, start, start + 1), "the comment never ends");
        }
        at = close + 2;
      } else {
        return;
      }
      spaced = true;
    }
  }

  /** Maps a position in the joined text to the file. Positions must not decrease. */
  private int offset(int position) {
    while (nextSplice < splices.size() && splices.get(nextSplice).position() <= position) {
      shift = splices.get(nextSplice++).shift();
    }
    return position + shift;
  }

  private static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
