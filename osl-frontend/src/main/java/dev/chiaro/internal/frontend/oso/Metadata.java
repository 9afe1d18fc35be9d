package dev.chiaro.internal.frontend.oso;

import java.util.List;

/** One item of a {@code [[ ... ]]} list on a shader or a parameter. */
public record Metadata(OslType type, String name, Values values) {
  /** Returns whether the last int item called {@code name} is non-zero, or {@code absent}. */
  public static boolean flag(List<Metadata> items, String name, boolean absent) {
    boolean result = absent;
    for (Metadata item : items) {
      if (item.isFlag(name)) {
        result = item.values.intAt(0) != 0;
      }
    }
    return result;
  }

  boolean isFlag(String wanted) {
    return type.isInt() && name.equals(wanted) && values.intAt(0) >= 0;
  }
}
