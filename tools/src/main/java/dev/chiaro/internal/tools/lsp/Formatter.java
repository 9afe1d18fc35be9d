package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.tools.lsp.Definition.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.FormattingOptions;
import org.eclipse.lsp4j.TextEdit;

/**
 * Indents a document and spaces its operators. It changes only blanks, and neither joins nor splits
 * lines, so the author's alignment and the lines of diagnostics stay. It leaves alone directives,
 * the inside of comments, and the arguments of macros, which may be turned into strings.
 */
final class Formatter {
  private static final Set<String> BINARY =
      Set.of(
          "= += -= *= /= &= |= ^= <<= >>= == != < > <= >= && || << >> * / % & | ^ ? :"
              .split(" ", 0));
  private static final Set<String> BEFORE_OPERAND =
      Set.of("return", "else", "do", "and", "or", "not");
  private static final Set<String> BEFORE_CONDITION = Set.of("if", "for", "while");
  private static final Set<String> UNINDENTED = Set.of("(", ")", "[[", "]", "{", "}", ";");
  private static final Pattern COMMENT = Pattern.compile("(?s)//[^\n]*|/\\*.*?(\\*/|\\z)");
  private static final Pattern SPLICE = Pattern.compile("\\\\[ \t]*\n");
  private static final int WIDEST_TAB = 16;

  private final Text text;
  private final Brackets tokens;
  private final Set<String> macros;
  private final Nesting nesting;
  private final int tab;
  private final boolean usesSpaces;

  /** Of the last statement that began a line: its new indentation, and how far that moved. */
  private int statementWidth;

  private int shift;

  Formatter(SourceAnalysis analysis, FormattingOptions options) {
    text = analysis.text;
    tokens = analysis.brackets;
    macros =
        analysis.index.topLevel.stream()
            .filter(definition -> definition.kind() == Kind.MACRO)
            .map(Definition::name)
            .collect(Collectors.toSet());
    nesting = new Nesting(tokens, macros);
    tab = Math.clamp(options.getTabSize(), 1, WIDEST_TAB);
    usesSpaces = options.isInsertSpaces();
  }

  /** An edit for each line that changes. None touches the end of a line, so CRLF stays. */
  List<TextEdit> edits() {
    SourceFile source = text.source();
    String[] lines = formatted().split("\n", -1);
    List<TextEdit> edits = new ArrayList<>();
    for (int line = 1; line <= lines.length; line++) {
      if (!lines[line - 1].equals(source.line(line))) {
        edits.add(
            new TextEdit(
                text.range(source.lineStart(line), source.lineEnd(line)), lines[line - 1]));
      }
    }
    return edits;
  }

  private String formatted() {
    SourceFile source = text.source();
    StringBuilder out = new StringBuilder();
    int copied = 0;
    int macroEnd = Brackets.NONE;
    for (int index = 0; index < tokens.count(); index++) {
      Span span = tokens.span(index);
      String gap = source.text(copied, span.start());
      boolean isInDirective = tokens.isDirective(index) && !tokens.startsLine(index);
      if (isInDirective || SPLICE.matcher(gap).find()) {
        out.append(gap);
      } else if (tokens.startsLine(index)) {
        out.append(lineBreak(gap, index));
      } else {
        out.append(index > macroEnd && gap.isBlank() ? spacing(gap, index) : gap);
      }
      if (macros.contains(tokens.text(index)) && tokens.is(index + 1, "(")) {
        macroEnd = Math.max(macroEnd, tokens.last(index + 1));
      }
      out.append(source.text(span.start(), span.end()));
      copied = span.end();
    }
    String tail = source.text(copied, source.bytes().length());
    return out.append(tail.isBlank() ? tail.replaceAll("[^\n]", "") : tail).toString();
  }

  /** The blanks between two tokens of one line. Several stay where one is wanted. */
  private String spacing(String gap, int index) {
    String left = tokens.text(index - 1);
    String right = tokens.text(index);
    boolean closes = right.equals(",") || right.equals(";") || right.equals(")");
    if (closes || left.equals("(")) {
      return left.equals(";") ? gap : "";
    }
    boolean wantsSpace =
        left.equals(",")
            || left.equals(";")
            || isBinary(index - 1)
            || isBinary(index)
            || BEFORE_CONDITION.contains(left)
            || tokens.isBlock(index)
            || (left.equals("}") && tokens.isWord(index));
    return wantsSpace && gap.isEmpty() ? " " : gap;
  }

  private boolean isBinary(int index) {
    if (!tokens.is(index, "+") && !tokens.is(index, "-")) {
      return BINARY.contains(tokens.text(index));
    }
    String left = tokens.text(index - 1);
    return left.matches("(?s).*[\\w.)\\]\"]") && !BEFORE_OPERAND.contains(left);
  }

  /** The end of one token's line, any lines of comments, and the start of this token's line. */
  private String lineBreak(String gap, int index) {
    String[] lines = gap.split("\n", -1);
    int old = widthOf(lines[lines.length - 1]);
    boolean isDirective = tokens.isDirective(index);
    int width = isDirective ? old : indentation(index, old);
    boolean closes = tokens.is(index, "}") || tokens.is(index, ")");
    BitSet inLongComment = new BitSet();
    COMMENT
        .matcher(gap)
        .results()
        .filter(comment -> comment.group().contains("\n"))
        .forEach(comment -> inLongComment.set(comment.start(), comment.end()));
    int start = 0;
    for (int i = 0; i < lines.length; i++) {
      String line = lines[i];
      boolean isLast = i == lines.length - 1;
      boolean isFixed = !inLongComment.get(start, start + line.length() + 1).isEmpty();
      start += line.length() + 1;
      if (isFixed) {
        continue;
      }
      boolean followsCode = i == 0 && index > 0;
      boolean alignsWithRemark = !isLast && lines[0].contains("//") && widthOf(line) > old + tab;
      if (!followsCode && !isDirective && !alignsWithRemark) {
        line = blanks(width + (closes && !isLast ? tab : 0)) + line.stripLeading();
      }
      lines[i] = isLast ? line : line.stripTrailing();
    }
    return String.join("\n", lines);
  }

  /** A line that continues a statement moves with that statement, and stands deeper than it. */
  private int indentation(int index, int old) {
    int level = nesting.level(index);
    if (level != Nesting.INSIDE) {
      statementWidth = level * tab;
      shift = statementWidth - old;
      return statementWidth;
    }
    boolean mayAlign =
        UNINDENTED.contains(tokens.text(index))
            || (tokens.isWord(index - 1) && tokens.isWord(index));
    return Math.max(old + shift, statementWidth + (mayAlign ? 0 : tab));
  }

  private int widthOf(String line) {
    int width = 0;
    for (int i = 0; i < line.length() && (line.charAt(i) == ' ' || line.charAt(i) == '\t'); i++) {
      width = line.charAt(i) == ' ' ? width + 1 : (width / tab + 1) * tab;
    }
    return width;
  }

  private String blanks(int width) {
    return usesSpaces ? " ".repeat(width) : "\t".repeat(width / tab) + " ".repeat(width % tab);
  }
}
