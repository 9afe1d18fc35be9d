package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.frontend.oso.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a call of a built-in the form of its op: name, optional outputs and derivative marks. */
final class BuiltinCall {
  /** The reference keeps the written arguments of an op in a 32-bit mask. */
  private static final int MAX_WRITTEN_POSITION = 31;

  private final CheckContext context;
  private final FunctionEntity function;
  private final List<TypedExpression.Argument> arguments;
  private final Span span;
  private final int fixed;

  BuiltinCall(
      CheckContext context,
      FunctionEntity function,
      List<TypedExpression.Argument> arguments,
      Span span) {
    this.context = context;
    this.function = function;
    this.arguments = new ArrayList<>(arguments);
    this.span = span;
    fixed = function.parameters().size();
  }

  TypedExpression toOp() {
    OslType result = function.returnType();
    String op = function.name();
    if (result.isClosure()) {
      TypedExpression name =
          new TypedExpression.Literal(
              OslType.STRING, new Values.Strings(List.of(ByteString.of(op))), span);
      arguments.addFirst(new TypedExpression.Argument(name, OslType.STRING, 'r', false));
      op = "closure";
    } else if (op.equals("transform") && result.base() == BaseType.VECTOR) {
      op = "transformv";
    } else if (op.equals("transform") && result.base() == BaseType.NORMAL) {
      op = "transformn";
    } else if (function.rest() == FunctionEntity.Rest.VALUES) {
      Formats.check(context, op, arguments.subList(fixed - 1, arguments.size()), span);
    } else if (function.span() == null) {
      markSpecialArguments();
    }
    return new TypedExpression.OpCall(op, arguments, result, span);
  }

  private void markSpecialArguments() {
    switch (function.name()) {
      case "Dx", "Dy", "Dz", "area", "calculatenormal", "filterwidth", "trace" -> differentiate(0);
      case "noise", "pnoise" -> {
        String kind = fixed > 1 && arguments.getFirst().type().isString() ? literal(0) : "";
        if (kind == null || kind.equals("gabor")) {
          differentiate(1);
        }
      }
      case "texture", "texture3d", "environment" -> {
        boolean explicitDerivatives = fixed > 3;
        if (!explicitDerivatives) {
          differentiate(1);
        }
        markOutputOptions(false);
      }
      case "pointcloud_search" -> markOutputOptions(true);
      default -> {}
    }
  }

  /** Marks the fixed arguments from {@code first} on. */
  private void differentiate(int first) {
    for (int i = first; i < fixed; i++) {
      TypedExpression.Argument argument = arguments.get(i);
      arguments.set(i, new TypedExpression.Argument(argument.value(), argument.type(), 'r', true));
    }
  }

  private void markOutputOptions(boolean all) {
    for (int i = fixed; i + 1 < arguments.size(); i += 2) {
      String name = literal(i);
      TypedExpression.Argument option = arguments.get(i + 1);
      char access;
      if (all || "alpha".equals(name) || "errormessage".equals(name)) {
        access = 'w';
      } else if (name == null && isWritable(option.value())) {
        access = 'W';
      } else {
        continue;
      }
      arguments.set(
          i + 1, new TypedExpression.Argument(option.value(), option.type(), access, false));
      if (i + 2 > MAX_WRITTEN_POSITION) {
        arguments.add(fixed, arguments.remove(i + 1));
        arguments.add(fixed, arguments.remove(i + 1));
      }
    }
  }

  private static boolean isWritable(TypedExpression value) {
    return value instanceof TypedExpression.Location location
        && !location.variable().readOnly()
        && location.variable().kind() != SymbolKind.PARAM;
  }

  private @Nullable String literal(int position) {
    return arguments.get(position).value() instanceof TypedExpression.Literal text
            && text.type().isString()
        ? text.value().stringAt(0).toString()
        : null;
  }
}
