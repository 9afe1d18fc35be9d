package dev.chiaro.internal.frontend.syntax;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Escapes;
import dev.chiaro.internal.frontend.diag.DiagnosticLog;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.frontend.preprocess.Precedence;
import dev.chiaro.internal.frontend.preprocess.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Parses expressions and initializer lists. */
record ExpressionParser(TokenCursor in, DiagnosticLog log) {

  /** Parses expressions joined by the comma operator. */
  Expr sequence() {
    Expr first = expression();
    if (!in.at(",")) {
      return first;
    }
    Span span = in.peek().span();
    List<Expr> items = new ArrayList<>(List.of(first));
    while (in.accept(",")) {
      items.add(expression());
    }
    return new Expr.Comma(items, span);
  }

  /** Parses an expression or a list in braces, which only a shader parameter may leave empty. */
  Expr initializer(boolean mayBeEmpty) {
    if (!in.at("{")) {
      return expression();
    }
    int level = in.descend();
    Span span = in.take().span();
    List<Expr> items = new ArrayList<>();
    while (!in.at("}")) {
      items.add(initializer(mayBeEmpty));
      if (!in.at("}") && !in.accept(",")) {
        throw in.expected("',' or '}'");
      }
    }
    in.take();
    if (items.isEmpty() && !mayBeEmpty) {
      log.error(span, "only the default of a shader parameter may be an empty list");
    }
    in.restore(level);
    return new Expr.InitList(items, span);
  }

  Expr expression() {
    Expr result = binary(1);
    if (in.at("?")) {
      int level = in.descend();
      Span span = in.take().span();
      Expr ifTrue = expression();
      in.expect(":");
      result = new Expr.Ternary(result, ifTrue, expression(), span);
      in.restore(level);
    }
    return result;
  }

  private Expr binary(int minimum) {
    Expr left = unary();
    int level = -1;
    while (true) {
      String symbol = in.at("and") ? "&&" : in.at("or") ? "||" : in.peek().text();
      int precedence = Precedence.of(symbol);
      if (precedence < minimum) {
        break;
      }
      // Each further operator pushes the left operand one level down the tree.
      int before = in.descend();
      level = level < 0 ? before : level;
      Span span = in.take().span();
      left = new Expr.Binary(operator(symbol), left, binary(precedence + 1), span);
    }
    if (level >= 0) {
      in.restore(level);
    }
    return left;
  }

  private Expr unary() {
    int level = in.descend();
    Expr result =
        switch (in.peek().text()) {
          case "+" -> {
            in.take();
            yield unary();
          }
          case "-" -> prefixed(Operator.NEGATE);
          case "!", "not" -> prefixed(Operator.NOT);
          case "~" -> prefixed(Operator.COMPLEMENT);
          case "++", "--" -> {
            Token step = in.take();
            yield step(step, place(in.name("a variable")), true);
          }
          default -> TokenCursor.isName(in.peek()) && !in.peek(1).is("(") ? variable() : primary();
        };
    in.restore(level);
    return result;
  }

  private Expr prefixed(Operator operator) {
    Span span = in.take().span();
    return new Expr.Unary(operator, unary(), span);
  }

  private static Expr step(Token token, Expr target, boolean prefix) {
    return new Expr.Step(
        token.is("++") ? Operator.ADD : Operator.SUBTRACT, target, prefix, token.span());
  }

  /** An assignment may stand wherever a variable may: {@code a && b = c} assigns to b. */
  private Expr variable() {
    Expr target = place(in.take());
    Token token = in.peek();
    return switch (token.text()) {
      case "++", "--" -> step(in.take(), target, false);
      case "=", "+=", "-=", "*=", "/=", "&=", "|=", "^=", "<<=", ">>=" -> {
        Operator operator = Operator.spelled(token.text().substring(0, token.text().length() - 1));
        in.take();
        yield new Expr.Assign(operator, target, expression(), token.span());
      }
      default -> target;
    };
  }

  private Expr place(Token name) {
    Expr place = new Expr.Name(name.text(), name.span());
    while (in.at("[") || in.at(".")) {
      in.descend();
      if (in.accept(".")) {
        Token member = in.name("a field's name");
        place = new Expr.Member(place, member.text(), member.span());
        continue;
      }
      Span span = in.peek().span();
      List<Expr> indices = new ArrayList<>();
      while (in.accept("[")) {
        indices.add(expression());
        in.expect("]");
      }
      place = new Expr.Index(place, indices, span);
    }
    return place;
  }

  private Expr primary() {
    Token token = in.peek();
    BaseType type = BaseType.named(token.text());
    Expr result;
    if (token.kind() == Token.Kind.NUMBER) {
      result = number(in.take());
    } else if (token.kind() == Token.Kind.STRING) {
      result = string();
    } else if (in.accept("(")) {
      result = parenthesized(token.span());
    } else if (type != null) {
      in.take();
      result = new Expr.Construct(OslType.of(type), arguments(), token.span());
    } else {
      result = new Expr.Call(in.name("an expression").text(), arguments(), token.span());
    }
    if (in.at("[") || in.at(".")) {
      throw in.fail(in.peek().span(), "only a variable can be followed by " + in.peek().describe());
    }
    return result;
  }

  private Expr parenthesized(Span open) {
    BaseType type = BaseType.named(in.peek().text());
    if (type != null && in.peek(1).is(")")) {
      Span span = open.to(in.peek(1).span());
      in.take();
      in.take();
      return new Expr.Cast(OslType.of(type), unary(), span);
    }
    Expr inner = sequence();
    in.expect(")");
    if (inner instanceof Expr.Comma) {
      log.warning(open, "commas in parentheses give the last value, not a color or a vector");
    }
    return inner;
  }

  private List<Expr> arguments() {
    in.expect("(");
    List<Expr> arguments = new ArrayList<>();
    if (!in.at(")")) {
      do {
        arguments.add(initializer(false));
      } while (in.accept(","));
    }
    if (!in.accept(")")) {
      throw in.expected("',' or ')'");
    }
    return arguments;
  }

  private Expr string() {
    Span span = in.peek().span();
    ByteString.Builder value = new ByteString.Builder();
    while (in.peek().kind() == Token.Kind.STRING) {
      value.append(Escapes.unescape(in.take().unquoted()));
    }
    return new Expr.Literal(OslType.STRING, new Values.Strings(List.of(value.build())), span);
  }

  Expr.Literal number(Token token) {
    String text = token.text();
    boolean hex = text.startsWith("0x") || text.startsWith("0X");
    int radix = hex ? 16 : 10;
    // 2147483648 is allowed, because the minus sign of the lowest int is a separate token.
    long limit = hex ? 0xffff_ffffL : 0x8000_0000L;
    long value = 0;
    int at = hex ? 2 : 0;
    for (; at < text.length() && Character.digit(text.charAt(at), radix) >= 0; at++) {
      value = Math.min(value * radix + Character.digit(text.charAt(at), radix), limit + 1);
    }
    if (at == text.length() && !(hex && at == 2)) {
      if (value > limit) {
        log.error(token.span(), token.describe() + " does not fit in a 32-bit int");
      }
      return integer((int) value, token.span());
    }
    char last = text.charAt(text.length() - 1);
    if (hex || (last != '.' && !Character.isDigit(last))) {
      throw in.fail(token.span(), token.describe() + " is not a number; OSL has no suffixes");
    }
    try {
      Values floats = new Values.Floats(List.of(Float.parseFloat(text)));
      return new Expr.Literal(OslType.FLOAT, floats, token.span());
    } catch (NumberFormatException e) {
      throw in.fail(token.span(), token.describe() + " is not a number");
    }
  }

  static Expr.Literal integer(int value, Span span) {
    return new Expr.Literal(OslType.INT, new Values.Ints(List.of(value)), span);
  }

  private static Operator operator(String symbol) {
    return Objects.requireNonNull(Operator.spelled(symbol));
  }
}
