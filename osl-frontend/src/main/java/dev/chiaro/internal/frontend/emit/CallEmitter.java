package dev.chiaro.internal.frontend.emit;

import dev.chiaro.internal.frontend.check.FunctionEntity;
import dev.chiaro.internal.frontend.check.TypedExpression;
import dev.chiaro.internal.frontend.check.Types;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Emits calls. A variable is passed as itself; an element or a component is copied in and, for an
 * output parameter, copied back afterwards.
 */
record CallEmitter(
    MasterBuilder code,
    SymbolStorage storage,
    ExpressionEmitter expressions,
    StatementEmitter statements) {
  private record CopyBack(Place place, Slot copy) {}

  Slot op(TypedExpression.OpCall call, @Nullable Slot hint) {
    if (call.op().equals("arraylength")
        && call.arguments().getFirst().value() instanceof TypedExpression.Location array) {
      // A slice need not be copied to be measured. At -O0 the reference fails on any symbol that is
      // an array of structs, so no op may name one.
      Place place = expressions.place(array);
      if (place.isSlice() || place.slot().hasFields()) {
        return code.constant(place.type().arrayLength());
      }
      Slot length = storage.destination(hint, call.type());
      code.emit("arraylength", call.span(), length, place.slot());
      return length;
    }
    List<CopyBack> copies = new ArrayList<>();
    List<Slot> args = arguments(call.arguments(), copies, call.span());
    Slot result = storage.destination(hint, call.type());
    StringBuilder access = new StringBuilder();
    if (!call.type().isVoid()) {
      args.addFirst(result);
      access.append('w');
    }
    List<Integer> derivArgs = new ArrayList<>();
    for (TypedExpression.Argument argument : call.arguments()) {
      if (argument.differentiated()) {
        derivArgs.add(access.length());
      }
      access.append(argument.access());
    }
    code.emit(call.op(), call.span(), args, access.toString(), derivArgs);
    copyBack(copies, call.span());
    return result;
  }

  Slot inline(TypedExpression.InlineCall call, @Nullable Slot hint) {
    List<CopyBack> copies = new ArrayList<>();
    List<Slot> args = arguments(call.arguments(), copies, call.span());
    Slot result = storage.destination(copies.isEmpty() ? hint : null, call.type());
    FunctionEntity function = call.function();
    FunctionEntity.Body body = function.body();
    if (body != null) {
      statements.inline(function.name(), body, args, result, call.span());
    } else {
      String message = "'" + function + "' is declared, but never defined";
      code.report(
          call.type().isVoid()
              ? Problem.warning(call.span(), message)
              : Problem.error(call.span(), message));
    }
    copyBack(copies, call.span());
    return result;
  }

  private List<Slot> arguments(
      List<TypedExpression.Argument> arguments, List<CopyBack> copies, Span span) {
    List<Slot> slots = new ArrayList<>();
    for (TypedExpression.Argument argument : arguments) {
      TypedExpression value = argument.value();
      if (argument.access() != 'r' && !Types.equivalent(argument.type(), value.type())) {
        String message =
            "this argument is "
                + Types.quote(value.type())
                + ", but the function writes "
                + Types.quote(argument.type())
                + " to it";
        code.report(Problem.error(value.span(), message));
        slots.add(code.temp(argument.type()));
      } else if (argument.access() != 'r' && value instanceof TypedExpression.Location location) {
        Place place = expressions.place(location);
        Slot slot = storage.load(place, null, location.span());
        if (!place.isWhole()) {
          copies.add(new CopyBack(place, slot));
        }
        slots.add(slot);
      } else {
        slots.add(storage.convert(expressions.emit(value), argument.type(), span));
      }
    }
    return slots;
  }

  private void copyBack(List<CopyBack> copies, Span span) {
    for (CopyBack copy : copies) {
      storage.store(copy.place(), copy.copy(), span);
    }
  }
}
