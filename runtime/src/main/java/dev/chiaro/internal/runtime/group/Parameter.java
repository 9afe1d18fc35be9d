package dev.chiaro.internal.runtime.group;

import dev.chiaro.ShaderGroup.Hint;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that a host gives to a parameter.
 *
 * @param type never an unsized array
 * @param values one for each component of the type
 */
public record Parameter(
    String name, OslType type, Values values, boolean interpolated, boolean interactive) {

  public Parameter(String name, OslType type, Values values) {
    this(name, type, values, false, false);
  }

  /**
   * Pads the values with zeros to fill the type. An unsized array takes the length of the values.
   */
  public static Parameter padded(String name, OslType type, Values values) {
    int elements = Math.max(1, Math.ceilDiv(values.size(), type.base().components()));
    OslType sized = type.isUnsizedArray() ? type.arrayOf(elements) : type;
    return new Parameter(name, sized, ValueLists.resized(values, sized.componentCount()));
  }

  /** The API's hints for these flags. */
  public static Hint[] hints(boolean isInterpolated, boolean isInteractive) {
    List<Hint> hints = new ArrayList<>();
    if (isInterpolated) {
      hints.add(Hint.INTERPOLATED);
    }
    if (isInteractive) {
      hints.add(Hint.INTERACTIVE);
    }
    return hints.toArray(new Hint[0]);
  }

  public Parameter withFlags(boolean isInterpolated, boolean isInteractive) {
    return new Parameter(name, type, values, isInterpolated, isInteractive);
  }

  /**
   * Returns the values as a parameter of type {@code wanted} takes them, or null if it cannot. A
   * float fills a triple.
   *
   * @param relaxed whether an int may stand for a float, and any type for one with as many scalars
   */
  public @Nullable Values valuesFor(OslType wanted, boolean relaxed) {
    boolean widened = relaxed && type.isInt() && (wanted.isFloat() || wanted.isTriple());
    if (widened || (type.isFloat() && wanted.isTriple())) {
      float value = widened ? (float) values.intAt(0) : values.floatAt(0);
      return new Values.Floats(Collections.nCopies(wanted.componentCount(), value));
    }
    BaseType base = wanted.base();
    if (relaxed && (base == type.base() || (base.isFloatBased() && type.base().isFloatBased()))) {
      boolean fills =
          wanted.isUnsizedArray()
              ? values.size() % base.components() == 0
              : values.size() == wanted.componentCount();
      return fills ? values : null;
    }
    boolean sizes = wanted.isUnsizedArray() && type.isArray();
    return type.equivalent(sizes ? wanted.arrayOf(type.arrayLength()) : wanted) ? values : null;
  }
}
