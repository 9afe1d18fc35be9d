package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import java.util.List;

/** Checks the format of {@code printf} and its relatives against the values that follow it. */
final class Formats {
  private static final String CONVERSIONS = "cdefgimnopsuvxX";

  private Formats() {}

  /** The first of {@code arguments} is the format. */
  static void check(
      CheckContext context, String name, List<TypedExpression.Argument> arguments, Span span) {
    if (!(arguments.getFirst().value() instanceof TypedExpression.Literal literal)) {
      context.warning(span, "the format of '" + name + "' is not a literal, so it is not checked");
      return;
    }
    String problem = mismatch(literal.value().stringAt(0).toString(), arguments);
    if (!problem.isEmpty()) {
      context.error(span, "the format of '" + name + "' " + problem);
    }
  }

  private static String mismatch(String format, List<TypedExpression.Argument> arguments) {
    int used = 1;
    for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', at + 1)) {
      if (format.startsWith("%", ++at)) {
        continue;
      }
      while (at < format.length() && CONVERSIONS.indexOf(format.charAt(at)) < 0) {
        at++;
      }
      if (at == format.length()) {
        return "has a '%' with no conversion; write '%%' for a percent sign";
      }
      if (used == arguments.size()) {
        return "needs more values than the " + (used - 1) + " given";
      }
      OslType type = arguments.get(used++).type();
      String allowed = conversionsOf(type);
      if (allowed.indexOf(format.charAt(at)) < 0) {
        String remedy = allowed.isEmpty() ? "print its fields" : "use '%" + allowed.charAt(0) + "'";
        return "has '%" + format.charAt(at) + "' for " + Types.quote(type) + "; " + remedy;
      }
    }
    return used == arguments.size()
        ? ""
        : "uses " + (used - 1) + " of the " + (arguments.size() - 1) + " values given";
  }

  private static String conversionsOf(OslType type) {
    return switch (type.base()) {
      case INT -> "dioxX";
      case FLOAT, COLOR, POINT, VECTOR, NORMAL, MATRIX -> "gfecmnpv";
      case STRING, CLOSURE -> "s";
      case STRUCT, VOID -> "";
    };
  }
}
