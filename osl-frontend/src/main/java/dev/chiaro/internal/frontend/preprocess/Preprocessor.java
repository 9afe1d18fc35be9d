package dev.chiaro.internal.frontend.preprocess;

import dev.chiaro.internal.bytes.Escapes;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.DiagnosticLog;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Spelling;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Reads files and obeys their directives. A mistake after which the rest of the input would make no
 * sense is thrown as a {@link DiagnosticException}; the others go to the log.
 */
public final class Preprocessor implements TokenSource {
  private static final int MAX_INCLUDE_DEPTH = 200;
  private static final int MAX_INCLUDED_MEBIBYTES = 128;
  private static final int TOKENS_PER_INCLUDE = 100;
  private static final List<String> DIRECTIVES =
      List.of(
          "define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "line",
          "error", "warning", "pragma");

  private record OpenFile(Lexer lexer, String identity, Deque<Conditional> conditionals) {}

  /** An {@code #if} whose {@code #endif} is still to come. */
  private static final class Conditional {
    final Token opener;
    boolean active;
    boolean decided;
    boolean inElse;

    Conditional(Token opener, boolean skipped) {
      this.opener = opener;
      decided = skipped;
    }
  }

  private final Includes includes;
  private final DiagnosticLog log;
  private final DirectiveListener listener;
  private final ExpansionBudget budget = new ExpansionBudget();
  private final Deque<OpenFile> files = new ArrayDeque<>();
  private final Set<String> includedOnce = new HashSet<>();
  private final MacroExpander macros = new MacroExpander(new FileTokens(), budget);
  private long includedBytes;

  /**
   * Prepares to read {@code main}.
   *
   * @param definitions directives that come before everything else
   * @param withPrelude whether {@code stdosl.h} comes before {@code main}
   */
  public Preprocessor(
      SourceFile main,
      SourceFile definitions,
      boolean withPrelude,
      Includes includes,
      DiagnosticLog log,
      DirectiveListener listener) {
    this.listener = listener;
    this.includes = includes;
    this.log = log;
    open(main, includes.mainIdentity());
    if (withPrelude) {
      Header prelude = includes.prelude();
      open(prelude.source(), prelude.identity());
    }
    open(definitions, "");
  }

  @Override
  public Token next() {
    Token token = macros.next();
    while (token.is("_Pragma")) {
      pragmaOperator(token);
      token = macros.next();
    }
    return token;
  }

  private void open(SourceFile source, String identity) {
    files.push(new OpenFile(new Lexer(source), identity, new ArrayDeque<>()));
  }

  /** The tokens of the lines that are neither directives nor skipped. */
  private final class FileTokens implements TokenSource {
    @Override
    public Token next() {
      while (true) {
        OpenFile file = files.element();
        boolean directive = file.lexer().atDirective();
        Token token = file.lexer().next();
        if (directive) {
          directive(file, file.lexer().restOfLine(budget));
        } else if (token.isEnd()) {
          if (!file.conditionals().isEmpty()) {
            Token opener = file.conditionals().element().opener;
            throw new DiagnosticException(opener.span(), "#" + opener.text() + " has no #endif");
          }
          if (files.size() == 1) {
            return token;
          }
          files.pop();
        } else if (isActive(file)) {
          budget.spend(1, token);
          return token;
        }
      }
    }
  }

  private static boolean isActive(OpenFile file) {
    return file.conditionals().isEmpty() || file.conditionals().element().active;
  }

  private void directive(OpenFile file, List<Token> line) {
    if (line.isEmpty()) {
      return;
    }
    Token name = line.getFirst();
    List<Token> rest = line.subList(1, line.size());
    switch (name.text()) {
      case "if", "ifdef", "ifndef" -> {
        file.conditionals().push(new Conditional(name, !isActive(file)));
        branch(file, name, rest);
      }
      case "elif", "elifdef", "elifndef", "else" -> branch(file, name, rest);
      case "endif" -> file.conditionals().remove(innermost(file, name));
      default -> {
        if (isActive(file)) {
          command(file, name, line);
        }
      }
    }
  }

  private static Conditional innermost(OpenFile file, Token directive) {
    if (file.conditionals().isEmpty()) {
      throw new DiagnosticException(directive.span(), "#" + directive.text() + " has no #if");
    }
    return file.conditionals().element();
  }

  private void branch(OpenFile file, Token directive, List<Token> rest) {
    Conditional conditional = innermost(file, directive);
    if (conditional.inElse) {
      throw new DiagnosticException(directive.span(), "#" + directive.text() + " follows #else");
    }
    conditional.inElse = directive.is("else");
    conditional.active = !conditional.decided && holds(directive, rest);
    conditional.decided |= conditional.active;
  }

  private boolean holds(Token directive, List<Token> rest) {
    return switch (directive.text()) {
      case "else" -> true;
      case "ifdef", "elifdef" -> macros.isDefined(macroName(directive, rest));
      case "ifndef", "elifndef" -> !macros.isDefined(macroName(directive, rest));
      default -> {
        List<Token> expanded = macros.expandAll(rest, directive, true);
        yield new IfExpression(expanded, directive, macros, includes, budget).holds();
      }
    };
  }

  private static String macroName(Token directive, List<Token> rest) {
    if (rest.isEmpty() || !rest.getFirst().isWord() || rest.getFirst().is("defined")) {
      throw new DiagnosticException(directive.span(), "#" + directive.text() + " needs a name");
    }
    return rest.getFirst().text();
  }

  private void command(OpenFile file, Token name, List<Token> line) {
    List<Token> rest = line.subList(1, line.size());
    switch (name.text()) {
      case "define" -> define(macroName(name, rest), Macro.parse(rest));
      case "undef" -> {
        macros.undefine(macroName(name, rest));
        listener.macroUndefined(rest.getFirst());
      }
      case "include" -> include(name, rest);
      case "line" -> renumber(file, name, macros.expandAll(rest, name, false));
      case "error" -> log.error(name.span(), "#" + TokenText.spell(line));
      case "warning" -> log.warning(name.span(), "#" + TokenText.spell(line));
      case "pragma" -> pragma(name, rest);
      default -> {
        if (name.kind() == Token.Kind.NUMBER) {
          renumber(file, name, line);
        } else {
          log.report(
              Problem.error(name.span(), "unknown directive " + name.describe())
                  .withLabel(Spelling.suggestion(name.text(), DIRECTIVES)));
        }
      }
    }
  }

  private void define(String name, Macro macro) {
    Macro previous = macros.define(macro);
    listener.macroDefined(macro.name());
    if (previous != null && !previous.sameAs(macro)) {
      log.report(
          Problem.warning(macro.name().span(), "macro '" + name + "' is defined again")
              .withNote(previous.name().span(), "the earlier definition"));
    }
  }

  private void include(Token directive, List<Token> rest) {
    boolean computed = !rest.isEmpty() && rest.getFirst().isWord();
    List<Token> operand = computed ? macros.expandAll(rest, directive, false) : rest;
    Includes.Request request = Includes.Request.parse(operand, directive);
    Token at = request.at();
    budget.spend(TOKENS_PER_INCLUDE, at);
    Header header = includes.find(request);
    if (header == null) {
      throw new DiagnosticException(
          at.span(), "cannot find the include file \"" + request.name() + "\"");
    }
    listener.included(at.span(), header);
    if (includedOnce.contains(header.identity())) {
      return;
    }
    if (files.size() > MAX_INCLUDE_DEPTH) {
      throw new DiagnosticException(at.span(), tooDeep(header));
    }
    includedBytes += header.source().bytes().length();
    if (includedBytes > MAX_INCLUDED_MEBIBYTES << 20) {
      throw new DiagnosticException(
          at.span(), "included text passes the limit of " + MAX_INCLUDED_MEBIBYTES + " MiB");
    }
    open(header.source(), header.identity());
  }

  private String tooDeep(Header header) {
    StringBuilder cycle = new StringBuilder(header.source().name());
    for (OpenFile file : files) {
      cycle.insert(0, file.lexer().file().name() + " -> ");
      if (file.identity().equals(header.identity())) {
        return "circular #include: " + cycle;
      }
    }
    return "#include is nested deeper than the limit of " + MAX_INCLUDE_DEPTH;
  }

  private static void renumber(OpenFile file, Token directive, List<Token> operands) {
    int line;
    try {
      line = Integer.parseInt(operands.isEmpty() ? "" : operands.getFirst().text());
    } catch (NumberFormatException e) {
      throw new DiagnosticException(directive.span(), "#line needs a line number");
    }
    boolean named = operands.size() > 1 && operands.get(1).kind() == Token.Kind.STRING;
    file.lexer().renumber(named ? message(operands.get(1)) : file.lexer().file().name(), line);
  }

  private void pragmaOperator(Token operator) {
    Token open = macros.next();
    Token text = macros.next();
    if (!open.is("(") || text.kind() != Token.Kind.STRING || !macros.next().is(")")) {
      throw new DiagnosticException(operator.span(), "_Pragma needs a string in parentheses");
    }
    SourceFile line = new SourceFile("_Pragma", Escapes.unescape(text.unquoted()));
    pragma(operator, new Lexer(line).restOfLine(budget));
  }

  /** Pragmas meant for other compilers are ignored. */
  private void pragma(Token directive, List<Token> words) {
    String kind = words.isEmpty() ? "" : words.getFirst().text();
    String operand = words.size() > 1 ? message(words.get(1)) : kind;
    switch (kind) {
      case "once" -> includedOnce.add(files.element().identity());
      case "error" -> log.error(directive.span(), operand);
      case "warning" -> log.warning(directive.span(), operand);
      case "osl", "OSL" -> {
        if (operand.equals("nowarn")) {
          log.silenceNextLine(directive.span().outermost());
        } else {
          log.warning(directive.span(), "unknown OSL pragma '" + operand + "'");
        }
      }
      default -> {}
    }
  }

  private static String message(Token token) {
    boolean quoted = token.kind() == Token.Kind.STRING;
    return quoted ? Escapes.unescape(token.unquoted()).toString() : token.text();
  }
}
