package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.syntax.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Checks constructors, brace lists, and that a value may be stored where it is put. */
final class InitializerChecker {
  private final CheckContext context;
  private final ExpressionChecker expressions;

  /** Without this, lists nested in calls nested in lists would take exponential time. */
  private final IdentityHashMap<Expr, Map<OslType, Boolean>> tried = new IdentityHashMap<>();

  InitializerChecker(CheckContext context, ExpressionChecker expressions) {
    this.context = context;
    this.expressions = expressions;
  }

  /** Checks an expression or a list that gives something of {@code type} its value. */
  TypedExpression initial(Expr expr, OslType type, Span span) {
    return stored(expressions.check(expr, type), type, span);
  }

  /** Returns {@code value} if it may be stored in a {@code target}. */
  TypedExpression stored(TypedExpression value, OslType target, Span span) {
    OslType source = value.type();
    if (value instanceof TypedExpression.Invalid || target.equals(Types.ERROR)) {
      return new TypedExpression.Invalid(span);
    }
    if (Types.assignable(target, source)
        || (target.isClosure() && isZero(value))
        || (source.isArray()
            && source.arrayLength() < target.arrayLength()
            && Types.equivalent(target.elementType(), source.elementType()))) {
      return value;
    }
    if (target.isInt() && source.isFloat() && !context.trying) {
      context.warning(span, "storing a 'float' in an 'int' drops its fraction");
      return value;
    }
    return context.invalid(
        span, "cannot convert " + Types.quote(source) + " to " + Types.quote(target));
  }

  static boolean isZero(TypedExpression value) {
    return value instanceof TypedExpression.Literal literal
        && Types.isScalar(literal.type())
        && literal.number() == 0;
  }

  /** Whether {@code list} makes a complete value of {@code type}. Reports nothing. */
  boolean fits(Expr.InitList list, OslType type) {
    Map<OslType, Boolean> outcomes = tried.get(list);
    if (outcomes == null) {
      outcomes = new HashMap<>();
      tried.put(list, outcomes);
    }
    Boolean fits = outcomes.get(type);
    if (fits == null) {
      boolean wasTrying = context.trying;
      context.trying = true;
      fits = !(list(list, type) instanceof TypedExpression.Invalid);
      context.trying = wasTrying;
      outcomes.put(type, fits);
    }
    return fits;
  }

  TypedExpression list(Expr.InitList list, OslType type) {
    if (type.equals(Types.ERROR)) {
      return new TypedExpression.Invalid(list.span());
    }
    if (type.equals(Types.UNKNOWN) || type.elementType().equals(Types.ANY)) {
      return context.invalid(list.span(), "nothing here gives a type to this list");
    }
    if (type.isArray() || type.isStruct()) {
      return aggregate(type, list.items(), true, list.span());
    }
    return construct(type, list.items(), true, list.span());
  }

  /** Checks the elements of an array or the fields of a struct. Only braces may leave some out. */
  TypedExpression aggregate(OslType type, List<Expr> items, boolean braced, Span span) {
    OslType sized = type.isUnsizedArray() ? type.arrayOf(Math.max(1, items.size())) : type;
    List<OslType> fields = type.isArray() ? List.of() : context.struct(type).fieldTypes();
    int room = type.isArray() ? sized.arrayLength() : fields.size();
    if (room > OslType.MAX_ARRAY_LENGTH) {
      return context.invalid(span, "an array length must be at most " + OslType.MAX_ARRAY_LENGTH);
    }
    if (items.size() > room || (items.size() < room && (context.trying || !braced))) {
      return context.invalid(
          span, Types.quote(type) + " holds " + room + " values, but is given " + items.size());
    }
    OslType element = type.elementType();
    List<TypedExpression> values = new ArrayList<>(items.size());
    for (Expr item : items) {
      values.add(initial(item, type.isArray() ? element : fields.get(values.size()), item.span()));
    }
    return ExpressionChecker.anyInvalid(values)
        ? new TypedExpression.Invalid(span)
        : new TypedExpression.Aggregate(values, braced, sized, span);
  }

  /** Checks the constructor of an int, a float, a triple or a matrix. */
  TypedExpression construct(OslType type, List<Expr> arguments, boolean braced, Span span) {
    OslType expected = Types.UNKNOWN;
    if (type.isFloat() || type.isTriple()) {
      expected = arguments.size() == 1 ? type : OslType.FLOAT;
    }
    List<TypedExpression> values = new ArrayList<>();
    for (Expr argument : arguments) {
      values.add(expressions.check(argument, expected));
    }
    if (ExpressionChecker.anyInvalid(values)) {
      return new TypedExpression.Invalid(span);
    }
    if (!constructs(type, values)) {
      List<String> given = new ArrayList<>();
      for (TypedExpression value : values) {
        given.add(Types.spell(value.type()));
      }
      return context.invalid(
          span, "cannot make " + Types.quote(type) + " from (" + String.join(", ", given) + ")");
    }
    return new TypedExpression.Construct(values, braced, type, span);
  }

  private static boolean constructs(OslType type, List<TypedExpression> values) {
    if (!Types.isNumeric(type) || values.isEmpty()) {
      return false;
    }
    OslType first = values.getFirst().type();
    if (values.size() == 1) {
      return Types.isScalar(first) || Types.equivalent(type, first);
    }
    if (type.isMatrix() && first.isString() && values.size() == 2) {
      return values.get(1).type().isString() || Types.isScalar(values.get(1).type());
    }
    List<TypedExpression> components = values.subList(first.isString() ? 1 : 0, values.size());
    boolean fits = !Types.isScalar(type) && components.size() == type.componentCount();
    for (TypedExpression component : components) {
      fits &= Types.isScalar(component.type());
    }
    return fits;
  }
}
