package dev.chiaro.internal.frontend.preprocess;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.util.List;

/** Evaluates the expression of an {@code #if}, whose macros are expanded, in 64-bit integers. */
final class IfExpression {
  private final List<Token> tokens;
  private final Token directive;
  private final MacroExpander macros;
  private final Includes includes;
  private final ExpansionBudget budget;
  private int at;

  IfExpression(
      List<Token> tokens,
      Token directive,
      MacroExpander macros,
      Includes includes,
      ExpansionBudget budget) {
    this.tokens = tokens;
    this.directive = directive;
    this.macros = macros;
    this.includes = includes;
    this.budget = budget;
  }

  boolean holds() {
    long value = ternary(true);
    if (at < tokens.size()) {
      throw unexpected(tokens.get(at));
    }
    return value != 0;
  }

  /** {@code live} is false in an operand that a short circuit skips. */
  private long ternary(boolean live) {
    budget.enter(directive);
    long value = binary(1, live);
    if (accept("?")) {
      long chosen = ternary(live && value != 0);
      expect(":");
      long other = ternary(live && value == 0);
      value = value != 0 ? chosen : other;
    }
    budget.leave();
    return value;
  }

  private long binary(int minimum, boolean live) {
    long left = unary(live);
    while (at < tokens.size() && Precedence.of(tokens.get(at).text()) >= minimum) {
      Token operator = take();
      boolean skipped = operator.is("&&") ? left == 0 : operator.is("||") && left != 0;
      long right = binary(Precedence.of(operator.text()) + 1, live && !skipped);
      left = live ? apply(operator, left, right) : 0;
    }
    return left;
  }

  private static long apply(Token operator, long a, long b) {
    if (b == 0 && (operator.is("/") || operator.is("%"))) {
      throw new DiagnosticException(operator.span(), "division by zero in #if");
    }
    return switch (operator.text()) {
      case "*" -> a * b;
      case "/" -> a / b;
      case "%" -> a % b;
      case "+" -> a + b;
      case "-" -> a - b;
      case "<<" -> a << b;
      case ">>" -> a >> b;
      case "&" -> a & b;
      case "^" -> a ^ b;
      case "|" -> a | b;
      case "<" -> truth(a < b);
      case ">" -> truth(a > b);
      case "<=" -> truth(a <= b);
      case ">=" -> truth(a >= b);
      case "==" -> truth(a == b);
      case "!=" -> truth(a != b);
      case "&&" -> truth(a != 0 && b != 0);
      case "||" -> truth(a != 0 || b != 0);
      default -> throw unexpected(operator);
    };
  }

  private long unary(boolean live) {
    Token token = take();
    budget.enter(directive);
    long value =
        switch (token.text()) {
          case "+" -> unary(live);
          case "-" -> -unary(live);
          case "~" -> ~unary(live);
          case "!" -> truth(unary(live) == 0);
          case "(" -> parenthesized(live);
          case "defined" -> truth(defined());
          case "__has_include" -> truth(hasInclude());
          default -> token.isWord() ? 0 : number(token);
        };
    budget.leave();
    return value;
  }

  private long parenthesized(boolean live) {
    long value = ternary(live);
    expect(")");
    return value;
  }

  private boolean defined() {
    boolean parenthesized = accept("(");
    Token name = take();
    if (!name.isWord()) {
      throw unexpected(name);
    }
    if (parenthesized) {
      expect(")");
    }
    return macros.isDefined(name.text());
  }

  private boolean hasInclude() {
    expect("(");
    int start = at;
    while (!accept(")")) {
      take();
    }
    return includes.find(Includes.Request.parse(tokens.subList(start, at - 1), directive)) != null;
  }

  private static long number(Token token) {
    String digits = token.text();
    int end = digits.length();
    while (end > 1 && "uUlL".indexOf(digits.charAt(end - 1)) >= 0) {
      end--;
    }
    boolean hex = digits.startsWith("0x") || digits.startsWith("0X");
    boolean binary = digits.startsWith("0b") || digits.startsWith("0B");
    int radix = hex ? 16 : binary ? 2 : digits.startsWith("0") ? 8 : 10;
    try {
      return Long.parseUnsignedLong(digits, hex || binary ? 2 : 0, end, radix);
    } catch (NumberFormatException e) {
      throw new DiagnosticException(token.span(), token.describe() + " in #if is not an integer");
    }
  }

  private static long truth(boolean value) {
    return value ? 1 : 0;
  }

  private Token take() {
    if (at == tokens.size()) {
      throw new DiagnosticException(directive.span(), "the condition is incomplete");
    }
    return tokens.get(at++);
  }

  private boolean accept(String text) {
    boolean found = at < tokens.size() && tokens.get(at).is(text);
    at += found ? 1 : 0;
    return found;
  }

  private void expect(String text) {
    if (!accept(text)) {
      throw unexpected(take());
    }
  }

  private static DiagnosticException unexpected(Token token) {
    return new DiagnosticException(token.span(), "unexpected " + token.describe() + " in #if");
  }
}
