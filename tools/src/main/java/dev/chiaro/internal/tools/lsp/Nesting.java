package dev.chiaro.internal.tools.lsp;

import java.util.Arrays;
import java.util.Set;

/** How deep each statement of a file stands. It reads only brackets, so the code need not parse. */
final class Nesting {
  /** The level of a token that continues a statement, or is in a directive. */
  static final int INSIDE = -1;

  private static final Set<String> CONTROLS = Set.of("if", "for", "while");

  private final Brackets tokens;
  private final Set<String> macros;
  private final int[] levels;

  Nesting(Brackets tokens, Set<String> macros) {
    this.tokens = tokens;
    this.macros = macros;
    levels = new int[tokens.count()];
    Arrays.fill(levels, INSIDE);
    for (int index = code(0); index < levels.length; ) {
      index = Math.max(statement(index, 0), code(index + 1));
    }
  }

  /** Of a token that starts a statement, of {@code else}, and of the braces of a block. */
  int level(int index) {
    return levels[index];
  }

  /** Marks the statement that starts at a token, and returns the token after it. */
  private int statement(int first, int level) {
    if (first >= levels.length || tokens.is(first, "}")) {
      return first;
    }
    levels[first] = level;
    if (tokens.isBlock(first)) {
      int index = code(first + 1);
      while (index < levels.length && !tokens.is(index, "}")) {
        index = statement(index, level + 1);
      }
      return mark(index, level);
    } else if (CONTROLS.contains(tokens.text(first))) {
      int next = body(after(code(first + 1)), level);
      boolean hasElse = tokens.is(first, "if") && tokens.is(next, "else");
      return hasElse ? body(mark(next, level), level) : next;
    } else if (tokens.is(first, "do")) {
      int next = body(code(first + 1), level);
      return tokens.is(next, "while") ? rest(mark(next, level), level) : next;
    } else if (macros.contains(tokens.text(first))) {
      // A macro that has a line to itself may hold its own semicolon.
      int next = tokens.is(first + 1, "(") ? after(first + 1) : code(first + 1);
      if (tokens.startsLine(next) && (tokens.isWord(next) || tokens.is(next, "}"))) {
        return next;
      }
    }
    return rest(first, level);
  }

  /** What a control statement governs stands deeper only if it has a line of its own. */
  private int body(int first, int level) {
    boolean isDeeper = tokens.startsLine(first) && !tokens.isBlock(first);
    return statement(first, isDeeper ? level + 1 : level);
  }

  /** Goes on to the end of a declaration or an expression. */
  private int rest(int first, int level) {
    int index = first;
    while (index < levels.length && !tokens.is(index, "}") && !tokens.is(index, ";")) {
      if (tokens.isBlock(index)) {
        return statement(index, level);
      }
      index = after(index);
    }
    return tokens.is(index, ";") ? code(index + 1) : index;
  }

  private int mark(int index, int level) {
    if (index < levels.length) {
      levels[index] = level;
    }
    return code(index + 1);
  }

  /** The token after this one, or after the bracket that it opens. */
  private int after(int index) {
    return index < levels.length ? code(tokens.last(index) + 1) : index;
  }

  /** The first token from this one on that is in no directive. */
  private int code(int from) {
    int index = from;
    while (tokens.isDirective(index)) {
      index++;
    }
    return index;
  }
}
