package dev.chiaro.internal.frontend.emit;

import dev.chiaro.internal.frontend.oso.OslType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A slot, or a part of one whose indices are already evaluated. A struct in an array holds no
 * array, so one element index is enough: {@code a[i].b.c} is element i of the slot {@code a.b.c}.
 */
record Place(Slot slot, @Nullable Slot element, List<Slot> components) {
  Place(Slot slot) {
    this(slot, null, List.of());
  }

  boolean isWhole() {
    return element == null && components.isEmpty();
  }

  OslType type() {
    if (!components.isEmpty()) {
      return OslType.FLOAT;
    }
    return element == null ? slot.type : slot.type.elementType();
  }

  Place field(int position) {
    return new Place(slot.fields.get(position), element, List.of());
  }

  Place at(Slot index) {
    return new Place(slot, index, List.of());
  }

  Place withComponents(List<Slot> indices) {
    return new Place(slot, element, indices);
  }
}
