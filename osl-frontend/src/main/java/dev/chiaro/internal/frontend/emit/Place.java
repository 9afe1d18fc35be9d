package dev.chiaro.internal.frontend.emit;

import dev.chiaro.internal.frontend.oso.OslType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A slot, or a part of one whose indices are already evaluated. Nested arrays are flat, so one
 * index is enough: {@code a[i].b.c} is element i of the slot {@code a.b.c}, and if {@code c} is an
 * array of 3, it is the slice from element 3 i on.
 *
 * @param element which of the slot's elements or slices it is; null for the whole slot
 * @param sliceLength the elements in a slice, or 0 if it is none
 */
record Place(Slot slot, @Nullable Slot element, int sliceLength, List<Slot> components) {
  Place(Slot slot) {
    this(slot, null, 0, List.of());
  }

  boolean isWhole() {
    return element == null && components.isEmpty();
  }

  boolean isSlice() {
    return sliceLength > 0;
  }

  OslType type() {
    if (!components.isEmpty()) {
      return OslType.FLOAT;
    }
    return element == null ? slot.type : slot.type.arrayOf(sliceLength);
  }

  Place field(int position) {
    Slot field = slot.fields.get(position);
    int length = field.ownLength == 0 ? sliceLength : Math.max(1, sliceLength) * field.ownLength;
    return new Place(field, element, element == null ? 0 : length, List.of());
  }

  /** An element, counted from the start of the whole slot. */
  Place at(Slot index) {
    return new Place(slot, index, 0, List.of());
  }

  Place withComponents(List<Slot> indices) {
    return new Place(slot, element, 0, indices);
  }
}
