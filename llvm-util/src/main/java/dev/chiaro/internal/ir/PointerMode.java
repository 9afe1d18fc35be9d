package dev.chiaro.internal.ir;

import java.util.Locale;

/** Whether pointer types name what they point to. It belongs to a module, never to the process. */
public enum PointerMode {
  OPAQUE,
  TYPED;

  /** The mode for those who choose none: opaque, unless {@code CHIARO_POINTERS} says otherwise. */
  public static PointerMode byDefault() {
    String setting = System.getenv("CHIARO_POINTERS");
    if (setting == null || setting.isEmpty()) {
      return OPAQUE;
    }
    for (PointerMode mode : values()) {
      if (mode.toString().equals(setting)) {
        return mode;
      }
    }
    throw new IrException("CHIARO_POINTERS is '" + setting + "'; it must be opaque or typed");
  }

  public Type.Pointer pointerTo(Type pointee, Space space) {
    return new Type.Pointer(space, this == TYPED ? pointee : null);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
