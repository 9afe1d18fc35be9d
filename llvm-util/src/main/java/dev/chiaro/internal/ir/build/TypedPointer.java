package dev.chiaro.internal.ir.build;

import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Value;

/** A pointer together with the type at that address, which an opaque pointer does not know. */
public record TypedPointer(Value pointer, Type element) {
  public static TypedPointer to(Root root) {
    return new TypedPointer(root, root.layout());
  }
}
