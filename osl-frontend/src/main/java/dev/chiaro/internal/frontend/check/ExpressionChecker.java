package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Diagnostic;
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
  private final Context context;
  private final InitializerChecker initializers;
  private final CallChecker calls;

  ExpressionChecker(Context context) {
    this.context = context;
    initializers = new InitializerChecker(context, this);
    calls = new CallChecker(context, this, initializers);
  }

  InitializerChecker initializers() {
    return initializers;
  }

  @SuppressWarnings("IfChainToSwitch") // Start-up time: see the package comment.
  Value check(Expr expr, OslType expected) {
    if (expr instanceof Expr.Name name) {
      return variable(name);
    } else if (expr instanceof Expr.Literal literal) {
      return new Value.Literal(literal.type(), literal.value(), literal.span());
    } else if (expr instanceof Expr.Binary binary) {
      return binary(binary, expected);
    } else if (expr instanceof Expr.Call call) {
      return calls.check(call, expected);
    } else if (expr instanceof Expr.Assign assign) {
      return assign(assign);
    } else if (expr instanceof Expr.Index index) {
      return index(index);
    } else if (expr instanceof Expr.Member member) {
      return member(member);
    } else if (expr instanceof Expr.Construct made) {
      return initializers.construct(made.type(), made.arguments(), false, made.span());
    } else if (expr instanceof Expr.Unary unary) {
      return unary(unary, expected);
    } else if (expr instanceof Expr.Step step) {
      return step(step);
    } else if (expr instanceof Expr.Ternary ternary) {
      return ternary(ternary, expected);
    } else if (expr instanceof Expr.Cast cast) {
      return cast(cast);
    } else if (expr instanceof Expr.Comma comma) {
      return sequence(comma, expected);
    }
    return initializers.list((Expr.InitList) expr, expected);
  }

  /** Checks an expression that is tested for being non-zero. */
  Value condition(Expr expr, OslType expected) {
    Value value = check(expr, expected);
    if (value instanceof Value.Invalid || Types.isTestable(value.type())) {
      return value;
    }
    return context.invalid(expr.span(), "a condition cannot be " + Types.quote(value.type()));
  }

  private Value variable(Expr.Name name) {
    Scope.Binding binding = context.scope.find(name.name());
    if (binding == null) {
      context.unknownName(
          Diagnostic.error(name.span(), "no variable '" + name.name() + "'")
              .withLabel(Spelling.suggestion(name.name(), context.scope.names(true))));
      return new Value.Invalid(name.span());
    }
    if (binding.entity() instanceof Variable variable) {
      return variable.type().equals(Types.ERROR)
          ? new Value.Invalid(name.span())
          : new Value.Whole(variable, variable.type(), name.span());
    }
    String kind = binding.entity() instanceof Struct ? "type" : "function";
    return context.invalid(name.span(), "'" + name.name() + "' is a " + kind + ", not a variable");
  }

  private Value index(Expr.Index index) {
    Value base = check(index.base(), Types.UNKNOWN);
    List<Value> indices = new ArrayList<>();
    for (Expr expr : index.indices()) {
      Value value = check(expr, Types.UNKNOWN);
      if (value instanceof Value.Invalid) {
        base = value;
      } else if (!value.type().isInt()) {
        base =
            context.invalid(
                expr.span(), "an index must be 'int', not " + Types.quote(value.type()));
      }
      indices.add(value);
    }
    if (!(base instanceof Value.Location location)) {
      return base;
    }
    Span span = index.span();
    Variable variable = location.variable();
    if (location.type().isArray()) {
      OslType element = location.type().elementType();
      location = new Value.Element(variable, location, indices.removeFirst(), element, span);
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
    return new Value.Component(variable, location, indices, OslType.FLOAT, span);
  }

  private Value member(Expr.Member member) {
    Value base = check(member.base(), Types.UNKNOWN);
    if (!(base instanceof Value.Location location)) {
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
          Diagnostic.error(span, Types.quote(type) + " has no member '" + member.name() + "'")
              .withLabel(label));
      return new Value.Invalid(span);
    }
    if (type.isTriple()) {
      List<Value> indices = List.of(Operators.integer(position, span));
      return new Value.Component(location.variable(), location, indices, OslType.FLOAT, span);
    }
    OslType field = context.struct(type).fieldTypes().get(position);
    return field.equals(Types.ERROR)
        ? new Value.Invalid(span)
        : new Value.Field(location.variable(), location, position, field, span);
  }

  private Value unary(Expr.Unary unary, OslType expected) {
    Value operand = check(unary.operand(), expected);
    Operator operator = unary.operator();
    if (operand instanceof Value.Invalid) {
      return operand;
    }
    if (operator == Operator.NEGATE
        && operand instanceof Value.Literal literal
        && !literal.type().isString()) {
      return Operators.negate(literal, unary.span());
    }
    Value overloaded = calls.overloaded(operator, List.of(operand), unary.span());
    if (overloaded != null) {
      return overloaded;
    }
    OslType type = Operators.unaryType(operator, operand.type());
    return type == null
        ? inapplicable(operator.symbol(), Types.quote(operand.type()), unary.span())
        : new Value.Unary(operator, operand, type, unary.span());
  }

  private Value binary(Expr.Binary binary, OslType expected) {
    Value left = check(binary.left(), expected);
    return binary(binary.operator(), left, check(binary.right(), expected), binary.span());
  }

  private Value binary(Operator operator, Value left, Value right, Span span) {
    if (left instanceof Value.Invalid || right instanceof Value.Invalid) {
      return new Value.Invalid(span);
    }
    Value result = Operators.fold(operator, left, right, span);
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
        ? new Value.Binary(operator, right, left, type, span)
        : new Value.Binary(operator, left, right, type, span);
  }

  private Value inapplicable(String symbol, String operands, Span span) {
    return context.invalid(span, "'" + symbol + "' does not apply to " + operands);
  }

  private Value assign(Expr.Assign assign) {
    Value target = check(assign.target(), Types.UNKNOWN);
    Value value = check(assign.value(), target.type());
    if (!(target instanceof Value.Location location)) {
      return target;
    }
    warnIfReadOnly(location, assign.span());
    if (assign.operator() != null) {
      value = binary(assign.operator(), target, value, assign.span());
    }
    value = initializers.stored(value, target.type(), assign.span());
    return value instanceof Value.Invalid
        ? value
        : new Value.Assign(location, value, target.type(), assign.span());
  }

  private Value step(Expr.Step step) {
    Value target = check(step.target(), Types.UNKNOWN);
    if (!(target instanceof Value.Location location)) {
      return target;
    }
    if (!Types.isScalar(target.type()) && !target.type().isTriple()) {
      return inapplicable(
          step.operator().symbol().repeat(2), Types.quote(target.type()), step.span());
    }
    warnIfReadOnly(location, step.span());
    return new Value.Step(step.operator(), location, step.prefix(), target.type(), step.span());
  }

  void warnIfReadOnly(Value.Location location, Span span) {
    Variable variable = location.variable();
    if (variable.readOnly()) {
      String kind = variable.outermost() ? "a read-only global" : "not an output parameter";
      context.warning(span, "'" + variable.name() + "' is written, but is " + kind);
    }
  }

  private Value ternary(Expr.Ternary ternary, OslType expected) {
    Value condition = condition(ternary.condition(), OslType.INT);
    Value ifTrue = check(ternary.ifTrue(), expected);
    Value ifFalse = check(ternary.ifFalse(), expected);
    if (anyInvalid(List.of(condition, ifTrue, ifFalse))) {
      return new Value.Invalid(ternary.span());
    }
    OslType a = ifTrue.type();
    OslType b = ifFalse.type();
    if (a.isArray() || !(Types.assignable(a, b) || Types.assignable(b, a))) {
      return inapplicable("?:", Types.quote(a) + " and " + Types.quote(b), ternary.span());
    }
    return new Value.Ternary(condition, ifTrue, ifFalse, Types.wider(a, b), ternary.span());
  }

  private Value cast(Expr.Cast cast) {
    OslType type = cast.type();
    Value operand = check(cast.operand(), type);
    if (operand instanceof Value.Invalid) {
      return operand;
    }
    if (!Types.assignable(type, operand.type()) && !(type.isInt() && operand.type().isFloat())) {
      return context.invalid(
          cast.span(), "cannot cast " + Types.quote(operand.type()) + " to " + Types.quote(type));
    }
    return new Value.Cast(operand, type, cast.span());
  }

  private Value sequence(Expr.Comma comma, OslType expected) {
    List<Value> items = new ArrayList<>();
    for (Expr item : comma.items()) {
      items.add(check(item, expected));
    }
    return anyInvalid(items)
        ? new Value.Invalid(comma.span())
        : new Value.Sequence(items, items.getLast().type(), comma.span());
  }

  static boolean anyInvalid(List<Value> values) {
    for (Value value : values) {
      if (value instanceof Value.Invalid) {
        return true;
      }
    }
    return false;
  }
}
