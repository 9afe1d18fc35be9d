package dev.chiaro.internal.runtime.service;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.ir.Strings;
import java.util.Arrays;

/**
 * Where a renderer puts a value that a shader asked for. Setting any component marks it found; the
 * others are zero. It is valid only during the call that is given it.
 */
public final class Datum {
  private OslType type = OslType.VOID;
  private int[] bits = {};
  private int found;

  Datum() {}

  /** Clears the results of a call from {@code start} on, and points this at them. */
  Datum over(OslType wanted, int[] results, int start) {
    type = wanted;
    bits = results;
    found = start;
    int scalars = wanted.componentCount() * (wanted.base().isFloatBased() ? 3 : 1);
    Arrays.fill(results, start, start + 1 + scalars, 0);
    return this;
  }

  /** The type that the shader wants. */
  public OslType type() {
    return type;
  }

  public void set(int component, int value) {
    bits[found] = 1;
    bits[found + 1 + component] = value;
  }

  public void set(int component, float value) {
    set(component, Float.floatToRawIntBits(value));
  }

  public void set(int component, float value, float dx, float dy) {
    set(component, value);
    set(component + type.componentCount(), dx);
    set(component + 2 * type.componentCount(), dy);
  }

  public void set(int component, String value) {
    set(component, Strings.intern(value));
  }

  public void set(Values values) {
    for (int i = 0; i < values.size(); i++) {
      switch (values) {
        case Values.Ints _ -> set(i, values.intAt(i));
        case Values.Floats _ -> set(i, values.floatAt(i));
        case Values.Strings _ -> set(i, values.stringAt(i));
        case Values.None _ -> {}
      }
    }
  }
}
