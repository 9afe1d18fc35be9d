package dev.chiaro.internal.frontend.emit;

import dev.chiaro.internal.frontend.check.Types;
import dev.chiaro.internal.frontend.check.VariableEntity;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives variables their slots, and emits the ops that read, write and convert values. */
final class SymbolStorage {
  private final MasterBuilder code;
  private final Slices slices;
  private final IdentityHashMap<VariableEntity, Slot> variables = new IdentityHashMap<>();

  SymbolStorage(MasterBuilder code) {
    this.code = code;
    slices = new Slices(code);
  }

  /** Returns a variable's slot. All inlined copies of a function share its locals. */
  Slot slotOf(VariableEntity variable) {
    Slot slot = variables.get(variable);
    if (slot == null) {
      String prefix = variable.outermost() ? "" : "___" + (variables.size() + 1) + "_";
      slot = code.slot(variable.kind(), variable.type(), prefix + variable.name());
      variables.put(variable, slot);
    }
    return slot;
  }

  /** Makes a function's parameter another name for its argument. */
  void alias(VariableEntity formal, Slot argument) {
    variables.put(formal, argument);
  }

  /** Returns {@code hint} if it can hold a {@code type} as it is, or else a new temporary. */
  Slot destination(@Nullable Slot hint, OslType type) {
    return hint != null && Types.equivalent(hint.type, type) ? hint : code.temp(type);
  }

  /** Returns a slot that holds the value of {@code source} as a {@code type}. */
  Slot convert(Slot source, OslType type, Span span) {
    if (Types.equivalent(source.type, type)) {
      return source;
    }
    Slot value = source;
    if (source.isIntConstant() && type.base().isFloatBased()) {
      value = code.constant((float) source.values.intAt(0));
      if (type.isFloat()) {
        return value;
      }
    }
    Slot converted = code.temp(type);
    code.emit("assign", span, converted, value);
    return converted;
  }

  /** An element of the array at a place. */
  Place element(Place array, Slot index, Span span) {
    return array.isSlice() ? slices.element(array, index, span) : array.at(index);
  }

  /** Returns the slot itself for a whole one, and a copy for a part. */
  Slot load(Place place, @Nullable Slot hint, Span span) {
    if (place.isWhole()) {
      return place.slot();
    }
    Slot result =
        destination(hint != null && hint.type.isUnsizedArray() ? null : hint, place.type());
    Slot element = place.element();
    if (!place.components().isEmpty()) {
      List<Slot> args = new ArrayList<>(List.of(result, load(container(place), null, span)));
      args.addAll(place.components());
      code.emit(args.size() == 3 ? "compref" : "mxcompref", span, args.toArray(new Slot[0]));
    } else if (result.hasFields()) {
      for (int i = 0; i < result.fields.size(); i++) {
        load(place.field(i), result.fields.get(i), span);
      }
    } else if (place.isSlice()) {
      slices.load(place, result, span);
    } else if (element != null) {
      code.emit("aref", span, result, place.slot(), element);
    }
    return result;
  }

  /** Stores {@code source}, and returns a slot that holds the stored value. */
  Slot store(Place place, Slot source, Span span) {
    Slot slot = place.slot();
    if (place.isWhole() && slot.equals(source)) {
      return slot;
    }
    if (slot.hasFields()) {
      for (int i = 0; i < slot.fields.size(); i++) {
        store(place.field(i), source.fields.get(i), span);
      }
      return place.isWhole() ? slot : source;
    }
    if (place.isWhole()) {
      code.emit(slot.type.isArray() ? "arraycopy" : "assign", span, slot, source);
      return slot;
    }
    if (place.isSlice()) {
      slices.store(place, source, span);
      return source;
    }
    Slot value = convert(source, place.type(), span);
    Slot element = place.element();
    if (!place.components().isEmpty()) {
      Slot whole = load(container(place), null, span);
      List<Slot> args = new ArrayList<>(List.of(whole));
      args.addAll(place.components());
      args.add(value);
      code.emit(args.size() == 3 ? "compassign" : "mxcompassign", span, args.toArray(new Slot[0]));
      store(container(place), whole, span);
    } else if (element != null) {
      code.emit("aassign", span, slot, element, value);
    }
    return value;
  }

  /** Returns the triple or matrix that holds a component. */
  private static Place container(Place component) {
    return component.withComponents(List.of());
  }
}
