package dev.chiaro.internal.frontend.preprocess;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A {@code #define}.
 *
 * @param parameters the position of each parameter by name; a variadic one is last
 */
record Macro(
    Token name,
    boolean takesArguments,
    Map<String, Integer> parameters,
    boolean variadic,
    List<Token> body) {

  /** Parses what follows {@code #define}, which starts with the macro's name. */
  static Macro parse(List<Token> line) {
    Token name = line.getFirst();
    boolean takesArguments = line.size() > 1 && line.get(1).is("(") && !line.get(1).spaced();
    Map<String, Integer> parameters = new HashMap<>();
    boolean variadic = false;
    int at = takesArguments ? 2 : 1;
    while (takesArguments && !parameterToken(line, at++).is(")")) {
      if (!parameters.isEmpty() && (variadic || !line.get(at++ - 1).is(","))) {
        throw new DiagnosticException(line.get(at - 2).span(), "expected ',' or ')' here");
      }
      Token parameter = parameterToken(line, at - 1);
      variadic = parameter.is("...");
      String parameterName = variadic ? "__VA_ARGS__" : parameter.text();
      if ((!variadic && !parameter.isWord())
          || parameters.put(parameterName, parameters.size()) != null) {
        throw new DiagnosticException(parameter.span(), "expected a new parameter name");
      }
      if (!variadic && parameterToken(line, at).is("...")) {
        variadic = true;
        at++;
      }
    }
    List<Token> body = new ArrayList<>(line.subList(at, line.size()));
    if (!body.isEmpty() && (body.getFirst().is("##") || body.getLast().is("##"))) {
      throw new DiagnosticException(name.span(), "'##' cannot start or end a macro");
    }
    return new Macro(name, takesArguments, parameters, variadic, body);
  }

  private static Token parameterToken(List<Token> line, int at) {
    if (at >= line.size()) {
      throw new DiagnosticException(line.getLast().span(), "the macro's parameters have no ')'");
    }
    return line.get(at);
  }

  /** Returns the position of the parameter that {@code token} names, or -1. */
  int parameterOf(Token token) {
    return token.isWord() ? parameters.getOrDefault(token.text(), -1) : -1;
  }

  /** Whether defining {@code other} over this macro changes nothing. */
  boolean sameAs(Macro other) {
    return takesArguments == other.takesArguments
        && parameters.equals(other.parameters)
        && TokenText.spell(body).equals(TokenText.spell(other.body));
  }
}
