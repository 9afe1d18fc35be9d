package dev.chiaro.internal.frontend.preprocess;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.preprocess.Token.Kind;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replaces macros in a stream of tokens, by the rules of C. */
final class MacroExpander implements TokenSource {
  /**
   * Tokens that come before the rest of the input.
   *
   * @param macro the macro that made them, which stays off until they are read; or empty
   */
  private record Frame(String macro, Iterator<Token> tokens) {}

  private final TokenSource input;
  private final ExpansionBudget budget;
  private final Map<String, Macro> macros = new HashMap<>();
  private final Set<String> expanding = new HashSet<>();
  private final Deque<Frame> frames = new ArrayDeque<>();
  private int counter;

  MacroExpander(TokenSource input, ExpansionBudget budget) {
    this.input = input;
    this.budget = budget;
  }

  /** Defines a macro, and returns the one that it replaces. */
  @Nullable Macro define(Macro macro) {
    return macros.put(macro.name().text(), macro);
  }

  void undefine(String name) {
    macros.remove(name);
  }

  boolean isDefined(String name) {
    return macros.containsKey(name)
        || switch (name) {
          case "__LINE__", "__FILE__", "__COUNTER__", "__DATE__", "__TIME__", "__has_include" ->
              true;
          default -> false;
        };
  }

  @Override
  public Token next() {
    while (true) {
      Token token = nextUnexpanded();
      if (!token.isWord() || token.inert()) {
        return token;
      }
      Macro macro = macros.get(token.text());
      if (macro == null) {
        return token.text().charAt(0) == '_' ? predefined(token) : token;
      }
      List<List<Token>> arguments = List.of();
      if (macro.takesArguments()) {
        Token open = nextUnexpanded();
        if (!open.is("(")) {
          frames.push(new Frame("", List.of(open).iterator()));
          return token;
        }
        arguments = arguments(macro, token);
      }
      List<Token> replacement = new Replacement(macro, token, arguments).tokens();
      expanding.add(token.text());
      frames.push(new Frame(token.text(), replacement.iterator()));
    }
  }

  /** Expands {@code tokens} on their own. With {@code condition}, operands of defined stay. */
  List<Token> expandAll(List<Token> tokens, Token owner, boolean condition) {
    budget.enter(owner);
    frames.push(new Frame("", List.of(owner.respelled(Kind.END, "")).iterator()));
    frames.push(new Frame("", tokens.iterator()));
    List<Token> result = new ArrayList<>();
    for (Token token = next(); !token.isEnd(); token = next()) {
      result.add(token);
      if (condition && token.is("defined")) {
        Token operand = nextUnexpanded();
        if (operand.is("(")) {
          result.add(operand);
          operand = nextUnexpanded();
        }
        frames.push(new Frame("", List.of(operand.asInert()).iterator()));
      }
    }
    budget.leave();
    return result;
  }

  private Token nextUnexpanded() {
    while (!frames.isEmpty()) {
      Frame frame = frames.element();
      if (frame.tokens().hasNext()) {
        Token token = frame.tokens().next();
        return token.isWord() && expanding.contains(token.text()) ? token.asInert() : token;
      }
      expanding.remove(frames.pop().macro());
    }
    return input.next();
  }

  private Token predefined(Token token) {
    Span place = token.span().outermost();
    return switch (token.text()) {
      case "__LINE__" -> token.respelled(Kind.NUMBER, Integer.toString(place.line()));
      case "__COUNTER__" -> token.respelled(Kind.NUMBER, Integer.toString(counter++));
      case "__DATE__" -> token.respelled(Kind.STRING, now("MMM ppd uuuu"));
      case "__TIME__" -> token.respelled(Kind.STRING, now("HH:mm:ss"));
      case "__FILE__" ->
          token.respelled(Kind.STRING, TokenText.quote(ByteString.of(place.file().name())));
      default -> token;
    };
  }

  private static ByteString now(String pattern) {
    DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
    return TokenText.quote(ByteString.of(format.format(ZonedDateTime.now(ZoneId.systemDefault()))));
  }

  private List<List<Token>> arguments(Macro macro, Token use) {
    int wanted = macro.parameters().size();
    List<List<Token>> arguments = new ArrayList<>();
    arguments.add(new ArrayList<>());
    int depth = 0;
    for (Token token = nextUnexpanded(); depth > 0 || !token.is(")"); token = nextUnexpanded()) {
      if (token.isEnd()) {
        throw new DiagnosticException(use.span(), "macro '" + use.text() + "' has no closing ')'");
      }
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (depth == 0 && token.is(",") && !(macro.variadic() && arguments.size() == wanted)) {
        arguments.add(new ArrayList<>());
      } else {
        arguments.getLast().add(token);
      }
    }
    if (wanted == 0 && arguments.size() == 1 && arguments.getFirst().isEmpty()) {
      arguments.clear();
    } else if (macro.variadic() && arguments.size() == wanted - 1) {
      arguments.add(List.of());
    }
    if (arguments.size() != wanted) {
      String message =
          "macro '" + use.text() + "' takes " + wanted + " arguments, not " + arguments.size();
      throw new DiagnosticException(
          Problem.error(use.span(), message).withNote(macro.name().span(), "defined here"));
    }
    return arguments;
  }

  /** The body of a macro with the arguments of one use put in. */
  private final class Replacement {
    private final Macro macro;
    private final Token use;
    private final Span.Expansion expansion;
    private final List<List<Token>> arguments;
    private final Map<Integer, List<Token>> expandedArguments = new HashMap<>();

    Replacement(Macro macro, Token use, List<List<Token>> arguments) {
      this.macro = macro;
      this.use = use;
      this.arguments = arguments;
      expansion = new Span.Expansion(use.text(), use.span());
    }

    List<Token> tokens() {
      List<Token> out = substitute(macro.body());
      if (!out.isEmpty()) {
        out.set(0, out.getFirst().withSpace(use.spaced()));
      }
      return out;
    }

    private List<Token> substitute(List<Token> body) {
      List<Token> out = new ArrayList<>();
      boolean pasting = false;
      boolean leftIsEmpty = true;
      int at = 0;
      while (at < body.size()) {
        Token token = body.get(at++);
        if (token.is("##")) {
          pasting = true;
          continue;
        }
        int parameter = macro.parameterOf(token);
        List<Token> piece;
        if (parameter >= 0) {
          boolean raw = pasting || (at < body.size() && body.get(at).is("##"));
          piece = raw ? arguments.get(parameter) : expanded(parameter);
        } else if (token.is("#") && macro.takesArguments()) {
          piece = List.of(stringized(token, at < body.size() ? body.get(at++) : token));
        } else if (macro.variadic() && token.is("__VA_OPT__")) {
          int close = closingParenthesis(body, at);
          boolean present = !expanded(arguments.size() - 1).isEmpty();
          piece = present ? substitute(body.subList(at + 1, close)) : List.of();
          at = close + 1;
        } else {
          piece = List.of(token.expandedBy(expansion));
        }
        budget.spend(piece.size() + 1, use);
        boolean rest = macro.variadic() && parameter == arguments.size() - 1;
        append(out, piece, token, pasting && !leftIsEmpty, rest);
        leftIsEmpty = out.isEmpty() || (piece.isEmpty() && (leftIsEmpty || !pasting));
        pasting = false;
      }
      return out;
    }

    private void append(List<Token> out, List<Token> piece, Token at, boolean paste, boolean rest) {
      // As in GNU C, ", ## __VA_ARGS__" pastes nothing, and drops the comma if nothing follows.
      boolean optionalComma = paste && rest && out.getLast().is(",");
      if (piece.isEmpty()) {
        if (optionalComma) {
          out.removeLast();
        }
        return;
      }
      Token first = piece.getFirst().withSpace(at.spaced());
      out.add(paste && !optionalComma ? pasted(out.removeLast(), first) : first);
      for (int i = 1; i < piece.size(); i++) {
        out.add(piece.get(i));
      }
    }

    private List<Token> expanded(int parameter) {
      List<Token> tokens = expandedArguments.get(parameter);
      if (tokens == null) {
        budget.spend(arguments.get(parameter).size(), use);
        tokens = expandAll(arguments.get(parameter), use, false);
        expandedArguments.put(parameter, tokens);
      }
      return tokens;
    }

    private Token stringized(Token hash, Token operand) {
      int parameter = macro.parameterOf(operand);
      if (parameter < 0) {
        throw new DiagnosticException(hash.span(), "'#' must be followed by a macro parameter");
      }
      for (Token token : arguments.get(parameter)) {
        budget.spend(token.spelling().length(), use);
      }
      ByteString literal = TokenText.quote(TokenText.spell(arguments.get(parameter)));
      return hash.expandedBy(expansion).respelled(Kind.STRING, literal);
    }

    private Token pasted(Token left, Token right) {
      ByteString joined = ByteString.concat(left.spelling(), right.spelling());
      budget.spend(joined.length() / 8, use);
      Token token =
          joined.latin1().equals("/*") ? left : new Lexer(new SourceFile("", joined)).next();
      if (!token.spelling().equals(joined)) {
        throw new DiagnosticException(
            use.span(),
            "pasting " + left.describe() + " and " + right.describe() + " gives no single token");
      }
      return left.respelled(token.kind(), joined);
    }

    private int closingParenthesis(List<Token> body, int open) {
      int depth = 0;
      for (int at = open; at < body.size() && body.get(open).is("("); at++) {
        Token token = body.get(at);
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        if (token.is("__VA_OPT__")) {
          break;
        }
        if (depth == 0) {
          return at;
        }
      }
      throw new DiagnosticException(
          body.get(open - 1).span(), "__VA_OPT__ needs parentheses, and does not nest");
    }
  }
}
