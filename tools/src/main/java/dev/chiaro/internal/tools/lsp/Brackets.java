package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.preprocess.Lexer;
import dev.chiaro.internal.frontend.preprocess.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A file's tokens as written, named by their index, and how its brackets nest. A bracket that was
 * left open ends with its statement, and those in directives do not count.
 */
final class Brackets {
  static final int NONE = -1;

  private static final Set<String> BEFORE_VALUE = Set.of("=", ",", "(", "return");
  private static final Set<String> NO_CODE = Set.of("include", "pragma", "error", "warning");
  private static final Set<String> AFTER_ITEM = Set.of(",", ")", ";");

  private final SourceFile source;
  private final List<Token> tokens;

  /** For each token, the innermost bracket that is open after it. */
  private final int[] openAfter;

  /** For an opening bracket the last token in it, and for a closing one its opener. */
  private final int[] partners;

  /** The braces that open statements, and no list of values. */
  private final BitSet blocks = new BitSet();

  /** The tokens of directives. */
  private final BitSet directives = new BitSet();

  Brackets(SourceFile source) {
    this.source = source;
    tokens = Lexer.tokens(source);
    openAfter = new int[tokens.size()];
    partners = new int[tokens.size()];
    Arrays.fill(partners, NONE);
    Deque<Integer> open = new ArrayDeque<>();
    int directiveEnd = 0;
    for (int i = 0; i < tokens.size(); i++) {
      if (is(i, "#") && span(i).start() >= directiveEnd) {
        directiveEnd = logicalLineEnd(source, span(i).start());
      }
      directives.set(i, span(i).start() < directiveEnd);
      if (!directives.get(i)) {
        nest(i, open);
      }
      openAfter[i] = open.isEmpty() ? NONE : open.element();
    }
  }

  /** The end of the line at an offset, or of the last line that backslashes join to it. */
  static int logicalLineEnd(SourceFile source, int offset) {
    int end = source.lineEnd(source.lineOf(offset));
    while (end < source.bytes().length() && source.bytes().latin1().startsWith("\\", end - 1)) {
      end = source.lineEnd(source.lineOf(end + 1));
    }
    return end;
  }

  private void nest(int index, Deque<Integer> open) {
    boolean startsValue =
        is(index - 1, "{") ? !blocks.get(index - 1) : BEFORE_VALUE.contains(text(index - 1));
    blocks.set(index, is(index, "{") && !startsValue);
    boolean endsStatement = is(index, "}") || is(index, ";") || blocks.get(index);
    while (endsStatement
        && !open.isEmpty()
        && !is(open.element(), "{")
        && !(is(index, ";") && is(open.element() - 1, "for"))) {
      partners[open.pop()] = index - 1;
    }
    switch (text(index)) {
      case "(", "[", "{" -> open.push(index);
      case "[[" -> {
        open.push(index);
        open.push(index);
      }
      case ")", "]", "}" -> {
        if (!open.isEmpty() && is(open.element(), "{") == is(index, "}")) {
          partners[index] = open.element();
          partners[open.pop()] = index;
        }
      }
      default -> {}
    }
  }

  /** The token's spelling, or nothing past either end. */
  String text(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index).text() : "";
  }

  boolean is(int index, String spelling) {
    return text(index).equals(spelling);
  }

  boolean isWord(int index) {
    return index >= 0 && index < tokens.size() && tokens.get(index).isWord();
  }

  int count() {
    return tokens.size();
  }

  boolean isBlock(int index) {
    return blocks.get(index);
  }

  boolean isDirective(int index) {
    return directives.get(index);
  }

  /** Whether only blanks and comments come before it on its line, which no backslash joins. */
  boolean startsLine(int index) {
    return index == 0
        || (index < tokens.size()
            && logicalLineEnd(source, span(index - 1).end()) < span(index).start());
  }

  /** The words of a spelling, but for those in the operand of {@code #include} or the like. */
  IntStream words(String spelling) {
    return IntStream.range(0, tokens.size())
        .filter(index -> is(index, spelling) && isWord(index) && !isOutsideLanguage(index));
  }

  private boolean isOutsideLanguage(int word) {
    int first = word;
    while (isDirective(first) && !startsLine(first)) {
      first--;
    }
    return isDirective(first) && (word == first + 1 || NO_CODE.contains(text(first + 1)));
  }

  Span span(int index) {
    return tokens.get(index).span();
  }

  /** The opener of a closing bracket. */
  int opener(int closer) {
    return partners[closer];
  }

  /** The last token that starts before the offset. */
  int before(int offset) {
    int low = 0;
    int high = tokens.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (span(middle).start() < offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  /** The word that the offset is in or at either end of. */
  int wordAt(int offset) {
    for (int index : new int[] {before(offset + 1), before(offset)}) {
      if (isWord(index) && span(index).end() >= offset) {
        return index;
      }
    }
    return NONE;
  }

  /** Whether the offset is outside strings, numbers and comments. */
  boolean isCode(int offset) {
    int index = before(offset);
    int end = index == NONE ? 0 : span(index).end();
    if (index != NONE && offset <= end) {
      return switch (tokens.get(index).kind()) {
        case NUMBER, INVALID -> false;
        case STRING -> offset == end;
        default -> true;
      };
    }
    String gap = source.text(end, offset);
    return !gap.replaceAll("(?s)/\\*.*?\\*/|//[^\n]*\n", "").contains("/");
  }

  /**
   * The offset at which a name that is declared here goes out of scope: the end of its block or, in
   * parentheses, of the body that follows. Outside any bracket it has no scope.
   */
  int scopeEnd(int offset) {
    int opener = open(before(offset + 1));
    if (opener == NONE) {
      return offset;
    }
    return is(opener, "{") ? end(last(opener)) : statementEnd(last(opener) + 1);
  }

  /** The offset after the semicolon or the block that ends what starts at this token. */
  int statementEnd(int first) {
    for (int index = Math.max(0, first); index < tokens.size(); index = last(index) + 1) {
      boolean ends = is(index, ";") || is(index, "}") || blocks.get(index);
      if (ends && !is(last(index) + 1, "else")) {
        return end(last(index));
      }
    }
    return source.bytes().length();
  }

  /** The offset after the last token of the item of a list that starts at this token. */
  int itemEnd(int first) {
    int index = Math.max(0, first);
    while (index < tokens.size() && !AFTER_ITEM.contains(text(index))) {
      index = last(index) + 1;
    }
    return end(Math.max(0, index - 1));
  }

  /**
   * A call whose arguments are being written.
   *
   * @param name the token that names the function
   * @param argument how many commas have been passed
   */
  record Call(int name, int argument) {}

  /** The calls around the offset, innermost first. */
  List<Call> callsAround(int offset) {
    List<Call> calls = new ArrayList<>();
    int cursor = before(offset);
    for (int opener = open(cursor); opener != NONE; opener = open(opener - 1)) {
      if (is(opener, "(") && isWord(opener - 1)) {
        int commas = 0;
        for (int index = opener + 1; index <= cursor; index = last(index) + 1) {
          commas += is(index, ",") ? 1 : 0;
        }
        calls.add(new Call(opener - 1, commas));
      }
    }
    return calls;
  }

  private int open(int index) {
    return index < 0 ? NONE : openAfter[index];
  }

  /** The last token of the bracket that this token opens, or else itself. */
  int last(int index) {
    if (openAfter[index] != index) {
      return index;
    }
    return partners[index] == NONE ? tokens.size() : partners[index];
  }

  private int end(int index) {
    return index < tokens.size() ? span(index).end() : source.bytes().length();
  }
}
