package dev.chiaro.internal.ir.build;

import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;

/** A pointer together with the type at that address, which an opaque pointer does not know. */
public record TypedPointer(IrValue pointer, Type element) {
  public static TypedPointer to(Root root) {
    return new TypedPointer(root, root.layout());
  }
}
