package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.diag.Spelling;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.syntax.Expr;
import dev.chiaro.internal.frontend.syntax.Operator;
import java.util.ArrayList;
import java.util.List;

/**
 * Types expressions. The expected type flows down through operators and call arguments; it is no
 * demand, but picks among overloads that differ only in their result.
 */
final class ExpressionChecker {
  private final CheckContext context;
  private final InitializerChecker initializers;
  private final CallChecker calls;

  ExpressionChecker(CheckContext context) {
    this.context = context;
    initializers = new InitializerChecker(context, this);
    calls = new CallChecker(context, this, initializers);
  }

  InitializerChecker initializers() {
    return initializers;
  }

  TypedExpression check(Expr expr, OslType expected) {
    return switch (expr) {
      case Expr.Name name -> variable(name);
      case Expr.Literal literal ->
          new TypedExpression.Literal(literal.type(), literal.value(), literal.span());
      case Expr.Binary binary -> binary(binary, expected);
      case Expr.Call call -> calls.check(call, expected);
      case Expr.Assign assign -> assign(assign);
      case Expr.Index index -> index(index);
      case Expr.Member member -> member(member);
      case Expr.Construct made ->
          initializers.construct(made.type(), made.arguments(), false, made.span());
      case Expr.Unary unary -> unary(unary, expected);
      case Expr.Step step -> step(step);
      case Expr.Ternary ternary -> ternary(ternary, expected);
      case Expr.Cast cast -> cast(cast);
      case Expr.Comma comma -> sequence(comma, expected);
      case Expr.InitList list -> initializers.list(list, expected);
    };
  }

  /** Checks an expression that is tested for being non-zero. */
  TypedExpression condition(Expr expr, OslType expected) {
    TypedExpression value = check(expr, expected);
    if (value instanceof TypedExpression.Invalid || Types.isTestable(value.type())) {
      return value;
    }
    return context.invalid(expr.span(), "a condition cannot be " + Types.quote(value.type()));
  }

  private TypedExpression variable(Expr.Name name) {
    Scope.Binding binding = context.scope.find(name.name());
    if (binding == null) {
      context.unknownName(
          Problem.error(name.span(), "no variable '" + name.name() + "'")
              .withLabel(Spelling.suggestion(name.name(), context.scope.names(true))));
      return new TypedExpression.Invalid(name.span());
    }
    if (binding.entity() instanceof VariableEntity variable) {
      context.listener.resolved(name.span(), variable);
      return variable.type().equals(Types.ERROR)
          ? new TypedExpression.Invalid(name.span())
          : new TypedExpression.Whole(variable, variable.type(), name.span());
    }
    String kind = binding.entity() instanceof Struct ? "type" : "function";
    return context.invalid(name.span(), "'" + name.name() + "' is a " + kind + ", not a variable");
  }

  private TypedExpression index(Expr.Index index) {
    TypedExpression base = check(index.base(), Types.UNKNOWN);
    List<TypedExpression> indices = new ArrayList<>();
    for (Expr expr : index.indices()) {
      TypedExpression value = check(expr, Types.UNKNOWN);
      if (value instanceof TypedExpression.Invalid) {
        base = value;
      } else if (!value.type().isInt()) {
        base =
            context.invalid(
                expr.span(), "an index must be 'int', not " + Types.quote(value.type()));
      }
      indices.add(value);
    }
    if (!(base instanceof TypedExpression.Location location)) {
      return base;
    }
    Span span = index.span();
    VariableEntity variable = location.variable();
    if (location.type().isArray()) {
      OslType element = location.type().elementType();
      location =
          new TypedExpression.Element(variable, location, indices.removeFirst(), element, span);
      if (indices.isEmpty()) {
        return location;
      }
    }
    OslType type = location.type();
    int wanted = type.isTriple() ? 1 : type.isMatrix() ? 2 : 0;
    if (indices.size() != wanted) {
      String rule =
          List.of("cannot be indexed", "takes one index", "takes two indices").get(wanted);
      return context.invalid(span, Types.quote(type) + " " + rule);
    }
    return new TypedExpression.Component(variable, location, indices, OslType.FLOAT, span);
  }

  private TypedExpression member(Expr.Member member) {
    TypedExpression base = check(member.base(), Types.UNKNOWN);
    if (!(base instanceof TypedExpression.Location location)) {
      return base;
    }
    OslType type = base.type();
    Span span = member.span();
    List<String> names = List.of();
    if (type.isStruct()) {
      names = context.struct(type).fieldNames();
    } else if (type.isTriple()) {
      names = type.base() == BaseType.COLOR ? List.of("r", "g", "b") : List.of("x", "y", "z");
    }
    int position = names.indexOf(member.name());
    if (position < 0) {
      String label = Spelling.suggestion(member.name(), names);
      if (label.isEmpty() && !names.isEmpty() && names.size() <= 8) {
        label = "it has " + String.join(", ", names);
      }
      context.report(
          Problem.error(span, Types.quote(type) + " has no member '" + member.name() + "'")
              .withLabel(label));
      return new TypedExpression.Invalid(span);
    }
    if (type.isTriple()) {
      List<TypedExpression> indices = List.of(Operators.integer(position, span));
      return new TypedExpression.Component(
          location.variable(), location, indices, OslType.FLOAT, span);
    }
    OslType field = context.struct(type).fieldTypes().get(position);
    return field.equals(Types.ERROR)
        ? new TypedExpression.Invalid(span)
        : new TypedExpression.Field(location.variable(), location, position, field, span);
  }

  private TypedExpression unary(Expr.Unary unary, OslType expected) {
    TypedExpression operand = check(unary.operand(), expected);
    Operator operator = unary.operator();
    if (operand instanceof TypedExpression.Invalid) {
      return operand;
    }
    if (operator == Operator.NEGATE
        && operand instanceof TypedExpression.Literal literal
        && !literal.type().isString()) {
      return Operators.negate(literal, unary.span());
    }
    TypedExpression overloaded = calls.overloaded(operator, List.of(operand), unary.span());
    if (overloaded != null) {
      return overloaded;
    }
    OslType type = Operators.unaryType(operator, operand.type());
    return type == null
        ? inapplicable(operator.symbol(), Types.quote(operand.type()), unary.span())
        : new TypedExpression.Unary(operator, operand, type, unary.span());
  }

  private TypedExpression binary(Expr.Binary binary, OslType expected) {
    TypedExpression left = check(binary.left(), expected);
    return binary(binary.operator(), left, check(binary.right(), expected), binary.span());
  }

  private TypedExpression binary(
      Operator operator, TypedExpression left, TypedExpression right, Span span) {
    if (left instanceof TypedExpression.Invalid || right instanceof TypedExpression.Invalid) {
      return new TypedExpression.Invalid(span);
    }
    TypedExpression result = Operators.fold(operator, left, right, span);
    if (result == null && !operator.isLogical()) {
      result = calls.overloaded(operator, List.of(left, right), span);
    }
    if (result != null) {
      return result;
    }
    OslType type = Operators.binaryType(operator, left.type(), right.type());
    if (type == null) {
      String operands = Types.quote(left.type()) + " and " + Types.quote(right.type());
      return inapplicable(operator.symbol(), operands, span);
    }
    return type.isClosure() && !left.type().isClosure()
        ? new TypedExpression.Binary(operator, right, left, type, span)
        : new TypedExpression.Binary(operator, left, right, type, span);
  }

  private TypedExpression inapplicable(String symbol, String operands, Span span) {
    return context.invalid(span, "'" + symbol + "' does not apply to " + operands);
  }

  private TypedExpression assign(Expr.Assign assign) {
    TypedExpression target = check(assign.target(), Types.UNKNOWN);
    TypedExpression value = check(assign.value(), target.type());
    if (!(target instanceof TypedExpression.Location location)) {
      return target;
    }
    warnIfReadOnly(location, assign.span());
    if (assign.operator() != null) {
      value = binary(assign.operator(), target, value, assign.span());
    }
    value = initializers.stored(value, target.type(), assign.span());
    return value instanceof TypedExpression.Invalid
        ? value
        : new TypedExpression.Assign(location, value, target.type(), assign.span());
  }

  private TypedExpression step(Expr.Step step) {
    TypedExpression target = check(step.target(), Types.UNKNOWN);
    if (!(target instanceof TypedExpression.Location location)) {
      return target;
    }
    if (!Types.isScalar(target.type()) && !target.type().isTriple()) {
      return inapplicable(
          step.operator().symbol().repeat(2), Types.quote(target.type()), step.span());
    }
    warnIfReadOnly(location, step.span());
    return new TypedExpression.Step(
        step.operator(), location, step.prefix(), target.type(), step.span());
  }

  void warnIfReadOnly(TypedExpression.Location location, Span span) {
    VariableEntity variable = location.variable();
    if (variable.readOnly()) {
      String kind = variable.outermost() ? "a read-only global" : "not an output parameter";
      context.warning(span, "'" + variable.name() + "' is written, but is " + kind);
    }
  }

  private TypedExpression ternary(Expr.Ternary ternary, OslType expected) {
    TypedExpression condition = condition(ternary.condition(), OslType.INT);
    TypedExpression ifTrue = check(ternary.ifTrue(), expected);
    TypedExpression ifFalse = check(ternary.ifFalse(), expected);
    if (anyInvalid(List.of(condition, ifTrue, ifFalse))) {
      return new TypedExpression.Invalid(ternary.span());
    }
    OslType a = ifTrue.type();
    OslType b = ifFalse.type();
    if (a.isArray() || !(Types.assignable(a, b) || Types.assignable(b, a))) {
      return inapplicable("?:", Types.quote(a) + " and " + Types.quote(b), ternary.span());
    }
    return new TypedExpression.Ternary(
        condition, ifTrue, ifFalse, Types.wider(a, b), ternary.span());
  }

  private TypedExpression cast(Expr.Cast cast) {
    OslType type = cast.type();
    TypedExpression operand = check(cast.operand(), type);
    if (operand instanceof TypedExpression.Invalid) {
      return operand;
    }
    if (!Types.assignable(type, operand.type()) && !(type.isInt() && operand.type().isFloat())) {
      return context.invalid(
          cast.span(), "cannot cast " + Types.quote(operand.type()) + " to " + Types.quote(type));
    }
    return new TypedExpression.Cast(operand, type, cast.span());
  }

  private TypedExpression sequence(Expr.Comma comma, OslType expected) {
    List<TypedExpression> items = new ArrayList<>();
    for (Expr item : comma.items()) {
      items.add(check(item, expected));
    }
    return anyInvalid(items)
        ? new TypedExpression.Invalid(comma.span())
        : new TypedExpression.Sequence(items, items.getLast().type(), comma.span());
  }

  static boolean anyInvalid(List<TypedExpression> values) {
    for (TypedExpression value : values) {
      if (value instanceof TypedExpression.Invalid) {
        return true;
      }
    }
    return false;
  }
}
