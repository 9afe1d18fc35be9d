package dev.chiaro.internal.ir;

import java.util.Locale;

/** Whether pointer types name what they point to. It belongs to a module, never to the process. */
public enum PointerMode {
  OPAQUE,
  TYPED;

  public Type.Pointer pointerTo(Type pointee, Space space) {
    return new Type.Pointer(space, this == TYPED ? pointee : null);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
