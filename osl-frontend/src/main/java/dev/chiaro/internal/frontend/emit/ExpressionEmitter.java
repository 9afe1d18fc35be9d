package dev.chiaro.internal.frontend.emit;

import dev.chiaro.internal.frontend.check.Constants;
import dev.chiaro.internal.frontend.check.TypedExpression;
import dev.chiaro.internal.frontend.check.Types;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.frontend.syntax.Operator;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Emits expressions. A variable's value is its own slot, never a copy, so it is read when the op
 * that uses it runs. A <em>hint</em> is a slot in which the caller would like the result; the
 * expression may read that slot, unless it is a struct or an array, which is filled piece by piece.
 */
final class ExpressionEmitter {
  private static final int MAX_DEPTH = 50_000;
  private static final int MAX_EVALUATIONS = 50_000_000;

  private final MasterBuilder code;
  private final SymbolStorage storage;
  private final CallEmitter calls;

  /** Spares a large table from being read again at each inlined copy of its function. */
  private final IdentityHashMap<TypedExpression, Slot> tables = new IdentityHashMap<>();

  private int depth;
  private int evaluations;

  ExpressionEmitter(MasterBuilder code, SymbolStorage storage, StatementEmitter statements) {
    this.code = code;
    this.storage = storage;
    calls = new CallEmitter(code, storage, this, statements);
  }

  Slot emit(TypedExpression value) {
    return emit(value, null);
  }

  Slot emit(TypedExpression value, @Nullable Slot hint) {
    if (++depth > MAX_DEPTH) {
      throw code.pastLimit(MAX_DEPTH + " nested expressions");
    }
    if (++evaluations > MAX_EVALUATIONS) {
      throw code.pastLimit(MAX_EVALUATIONS + " expressions");
    }
    Slot result = dispatch(value, hint);
    depth--;
    return result;
  }

  private Slot dispatch(TypedExpression value, @Nullable Slot hint) {
    return switch (value) {
      case TypedExpression.Location location -> storage.load(place(location), hint, value.span());
      case TypedExpression.Literal literal -> code.constant(literal.type(), literal.value());
      case TypedExpression.Binary binary ->
          binary.operator().isLogical() ? logical(binary) : binary(binary, hint);
      case TypedExpression.OpCall call -> calls.op(call, hint);
      case TypedExpression.InlineCall call -> calls.inline(call, hint);
      case TypedExpression.Assign assign -> assign(assign);
      case TypedExpression.Construct construct -> construct(construct, hint);
      case TypedExpression.Unary unary -> unary(unary, hint);
      case TypedExpression.Step step -> step(step, hint);
      case TypedExpression.Ternary ternary -> ternary(ternary, hint);
      case TypedExpression.Cast cast -> cast(cast, hint);
      case TypedExpression.Sequence sequence -> {
        for (TypedExpression item : sequence.items().subList(0, sequence.items().size() - 1)) {
          emit(item);
        }
        yield emit(sequence.items().getLast(), hint);
      }
      case TypedExpression.Aggregate aggregate -> {
        Slot result = storage.destination(hint, value.type());
        fill(new Place(result), aggregate);
        yield result;
      }
      case TypedExpression.Invalid _ -> throw new IllegalArgumentException("code with an error");
    };
  }

  /** Evaluates the indices of a location. */
  Place place(TypedExpression.Location location) {
    if (location instanceof TypedExpression.Field field) {
      return place(field.base()).field(field.field());
    } else if (location instanceof TypedExpression.Element element) {
      return storage.element(place(element.base()), emit(element.index()), element.span());
    } else if (location instanceof TypedExpression.Component component) {
      Place base = place(component.base());
      List<Slot> indices = new ArrayList<>();
      for (TypedExpression index : component.indices()) {
        indices.add(emit(index));
      }
      return base.withComponents(indices);
    }
    return new Place(storage.slotOf(location.variable()));
  }

  /** Puts {@code value} in a place that the value does not read if it is a struct or an array. */
  void initialize(Place place, TypedExpression value, Span span) {
    if (value instanceof TypedExpression.Aggregate aggregate) {
      fill(place, aggregate);
      return;
    }
    boolean direct = place.isWhole() && code.isWritable(place.slot());
    Slot result = emit(value, direct ? place.slot() : null);
    if (!value.type().isVoid()) {
      storage.store(place, result, span);
    }
  }

  private void fill(Place place, TypedExpression.Aggregate aggregate) {
    Slot table = aggregate.type().isArray() ? table(aggregate) : null;
    if (table != null) {
      if (place.isWhole()) {
        code.emit("assign", aggregate.span(), place.slot(), table);
      } else {
        storage.store(place, table, aggregate.span());
      }
      return;
    }
    int position = 0;
    for (TypedExpression item : aggregate.items()) {
      Place part =
          aggregate.type().isArray()
              ? storage.element(place, code.constant(position), item.span())
              : place.field(position);
      initialize(part, item, item.span());
      position++;
    }
  }

  private @Nullable Slot table(TypedExpression.Aggregate array) {
    Slot table = tables.get(array);
    Values values = table == null ? Constants.of(array, array.type()) : null;
    if (values != null && values.size() > 0) {
      table = code.constant(array.type(), values);
      tables.put(array, table);
    }
    return table;
  }

  /** The value is evaluated before the indices of the target. */
  private Slot assign(TypedExpression.Assign assign) {
    Slot hint = null;
    if (isWhole(assign.target())) {
      Slot target = place(assign.target()).slot();
      hint = target.hasFields() || !code.isWritable(target) ? null : target;
    }
    Slot value = emit(assign.value(), hint);
    return storage.store(place(assign.target()), value, assign.span());
  }

  private static boolean isWhole(TypedExpression.Location location) {
    return location instanceof TypedExpression.Field field
        ? isWhole(field.base())
        : location instanceof TypedExpression.Whole;
  }

  private Slot step(TypedExpression.Step step, @Nullable Slot hint) {
    Span span = step.span();
    Place place = place(step.target());
    Slot current = storage.load(place, null, span);
    Slot result = current;
    if (!step.prefix()) {
      result = storage.destination(place.isWhole() ? hint : null, step.type());
      code.emit("assign", span, result, current);
    }
    Slot one = step.type().isInt() ? code.constant(1) : code.constant(1f);
    code.emit(step.operator().opName(), span, current, current, one);
    storage.store(place, current, span);
    return result;
  }

  private Slot unary(TypedExpression.Unary unary, @Nullable Slot hint) {
    Slot operand = emit(unary.operand());
    if (unary.operator() == Operator.NOT) {
      return compareWithZero("eq", operand, code.temp(OslType.INT), unary.span());
    }
    Slot result = storage.destination(hint, unary.type());
    if (unary.type().isClosure()) {
      code.emit("mul", unary.span(), result, operand, code.constant(-1f));
    } else {
      code.emit(unary.operator().opName(), unary.span(), result, operand);
    }
    return result;
  }

  private Slot binary(TypedExpression.Binary binary, @Nullable Slot hint) {
    Span span = binary.span();
    Slot left = emit(binary.left());
    Slot right = emit(binary.right());
    if (binary.operator().isArithmetic() && !binary.type().isInt()) {
      OslType wide = binary.type().isClosure() ? OslType.COLOR : binary.type();
      left = promoted(left, wide, span);
      right = promoted(right, wide, span);
    }
    Slot result = storage.destination(hint, binary.type());
    code.emit(binary.operator().opName(), span, result, left, right);
    return result;
  }

  private Slot promoted(Slot operand, OslType wide, Span span) {
    return operand.type.isInt()
        ? storage.convert(operand, operand.isIntConstant() ? OslType.FLOAT : wide, span)
        : operand;
  }

  private Slot logical(TypedExpression.Binary binary) {
    Span span = binary.span();
    Slot result = truth(binary.left());
    int branch = code.open("if", span);
    int start = code.position();
    code.emit("assign", span, result, truth(binary.right()));
    code.close(branch, result, binary.operator() == Operator.AND ? code.position() : start);
    return result;
  }

  /** Returns an int that is non-zero if {@code value} is. */
  Slot condition(TypedExpression value) {
    return value.type().isInt() ? emit(value) : truth(value);
  }

  /** Returns a new temporary that is 1 if {@code value} is non-zero, and else 0. */
  Slot truth(TypedExpression value) {
    return compareWithZero("neq", emit(value), code.temp(OslType.INT), value.span());
  }

  private Slot compareWithZero(String op, Slot operand, Slot result, Span span) {
    Slot zero;
    if (operand.type.isString()) {
      zero = code.constant("");
    } else {
      zero = operand.type.base().isFloatBased() ? code.constant(0f) : code.constant(0);
    }
    code.emit(op, span, result, operand, zero);
    return result;
  }

  private Slot ternary(TypedExpression.Ternary ternary, @Nullable Slot hint) {
    Slot result = storage.destination(hint, ternary.type());
    Slot condition = condition(ternary.condition());
    int branch = code.open("if", ternary.span());
    initialize(new Place(result), ternary.ifTrue(), ternary.span());
    int otherwise = code.position();
    initialize(new Place(result), ternary.ifFalse(), ternary.span());
    code.close(branch, condition, otherwise);
    return result;
  }

  private Slot cast(TypedExpression.Cast cast, @Nullable Slot hint) {
    if (Types.equivalent(cast.type(), cast.operand().type())) {
      return emit(cast.operand(), hint);
    }
    Slot operand = emit(cast.operand());
    Slot result = storage.destination(hint, cast.type());
    code.emit("assign", cast.span(), result, operand);
    return result;
  }

  private Slot construct(TypedExpression.Construct construct, @Nullable Slot hint) {
    OslType type = construct.type();
    Values constant = type.isTriple() ? Constants.of(construct, type) : null;
    if (constant != null) {
      return code.constant(type, constant);
    }
    Slot[] args = new Slot[construct.arguments().size() + 1];
    for (int i = 1; i < args.length; i++) {
      Slot argument = emit(construct.arguments().get(i - 1));
      args[i] = type.isInt() ? argument : promoted(argument, OslType.FLOAT, construct.span());
    }
    args[0] = storage.destination(hint, type);
    code.emit(args.length == 2 ? "assign" : type.base().keyword(), construct.span(), args);
    return args[0];
  }
}
