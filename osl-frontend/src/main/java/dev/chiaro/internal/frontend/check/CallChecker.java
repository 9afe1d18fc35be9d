package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.diag.Spelling;
import dev.chiaro.internal.frontend.oso.Metadata;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.syntax.Expr;
import dev.chiaro.internal.frontend.syntax.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks calls of functions, of struct constructors and of overloaded operators. */
record CallChecker(
    CheckContext context, ExpressionChecker expressions, InitializerChecker initializers) {

  TypedExpression check(Expr.Call call, OslType expected) {
    Span span = call.span();
    Scope.Binding binding = context.scope.find(call.name());
    if (binding != null && binding.entity() instanceof Struct struct) {
      return initializers.aggregate(OslType.struct(struct.name()), call.arguments(), false, span);
    }
    List<FunctionEntity> overloads = binding == null ? List.of() : binding.overloads();
    if (overloads.isEmpty()) {
      reportUnknown(call, binding);
    }
    boolean valid = !overloads.isEmpty();
    List<Overloads.Actual> actuals = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      if (argument instanceof Expr.InitList list) {
        actuals.add(new Overloads.Untyped(list));
      } else {
        TypedExpression value =
            expressions.check(argument, overloads.isEmpty() ? Types.ERROR : expected);
        valid &= !(value instanceof TypedExpression.Invalid);
        actuals.add(new Overloads.Typed(value));
      }
    }
    return valid ? resolve(overloads, actuals, expected, span) : new TypedExpression.Invalid(span);
  }

  private void reportUnknown(Expr.Call call, Scope.@Nullable Binding binding) {
    String name = call.name();
    if (binding != null) {
      context.report(
          Problem.error(call.span(), "'" + name + "' is a variable, not a function")
              .withNote(binding.entity().span(), "declared here"));
    } else if (name.equals(context.function)) {
      context.error(call.span(), "'" + name + "' calls itself, but OSL has no recursion");
    } else {
      context.unknownName(
          Problem.error(call.span(), "no function '" + name + "'")
              .withLabel(Spelling.suggestion(name, context.scope.names(false))));
    }
  }

  /** Returns the call of the user's overload of an operator, or null if none takes the operands. */
  @Nullable TypedExpression overloaded(
      Operator operator, List<TypedExpression> operands, Span span) {
    Scope.Binding binding = context.scope.find(operator.overloadName());
    if (binding == null) {
      return null;
    }
    List<Overloads.Actual> actuals = new ArrayList<>();
    for (TypedExpression operand : operands) {
      actuals.add(new Overloads.Typed(operand));
    }
    Overloads call = new Overloads(context, initializers, actuals, span);
    List<FunctionEntity> overloads = binding.overloads();
    for (FunctionEntity overload : overloads) {
      if (call.accepts(overload)) {
        return resolve(overloads, actuals, overload.returnType(), span);
      }
    }
    return null;
  }

  private TypedExpression resolve(
      List<FunctionEntity> overloads, List<Overloads.Actual> actuals, OslType expected, Span span) {
    FunctionEntity function =
        new Overloads(context, initializers, actuals, span).choose(overloads, expected);
    if (function == null) {
      return new TypedExpression.Invalid(span);
    }
    context.listener.resolved(span, function);
    List<TypedExpression.Argument> arguments = new ArrayList<>();
    for (Overloads.Actual actual : actuals) {
      TypedExpression.Argument argument = argument(function, arguments.size(), actual);
      if (argument.value() instanceof TypedExpression.Invalid) {
        return argument.value();
      }
      arguments.add(argument);
    }
    if (function.isBuiltin()) {
      return new BuiltinCall(context, function, arguments, span).toOp();
    }
    if (function.lacksReturn()) {
      context.report(
          Problem.error(span, "'" + function + "' has no 'return' statement")
              .withNote(function.span(), "defined here"));
    }
    if (context.library && Metadata.flag(function.metadata(), "shared", false)) {
      return new TypedExpression.OpCall(function.name(), arguments, function.returnType(), span);
    }
    if (function.body() == null) {
      context.called.add(function);
    }
    return new TypedExpression.InlineCall(function, arguments, function.returnType(), span);
  }

  private TypedExpression.Argument argument(
      FunctionEntity function, int position, Overloads.Actual actual) {
    FunctionEntity.Parameter parameter =
        position < function.parameters().size()
            ? function.parameters().get(position)
            : new FunctionEntity.Parameter(Types.ANY, false);
    OslType type = parameter.type();
    TypedExpression value =
        actual instanceof Overloads.Untyped untyped
            ? list(untyped.list(), type)
            : ((Overloads.Typed) actual).value();
    if (type.elementType().equals(Types.ANY)) {
      type = value.type();
    } else if (!parameter.output() && Types.standsForArray(type, value.type())) {
      if (function.isBuiltin()) {
        context.warning(
            value.span(), "'" + function.name() + "' is given one triple for an array, so it is 0");
        type = value.type();
      } else {
        value = new TypedExpression.Aggregate(List.of(value), true, type.arrayOf(1), value.span());
      }
    }
    if (type.isVoid()) {
      value = context.invalid(value.span(), "an argument cannot be 'void'");
    } else if (parameter.output()
        && !function.isBuiltin()
        && value instanceof TypedExpression.Location location) {
      expressions.warnIfReadOnly(location, value.span());
    }
    char access = !parameter.output() ? 'r' : function.isBuiltin() ? 'w' : 'W';
    return new TypedExpression.Argument(value, type, access, false);
  }

  /** A trial needs only the list's type, which keeps nested lists from being checked twice. */
  private TypedExpression list(Expr.InitList list, OslType type) {
    return context.trying
        ? new TypedExpression.Aggregate(List.of(), true, type, list.span())
        : initializers.list(list, type);
  }
}
