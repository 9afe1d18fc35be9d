package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the value of an initializer made only of literals. The forms that count are those that the
 * reference counts, because tools see through {@code oslinfo} whether a default is known.
 */
public final class Constants {
  private final OslType element;
  private final List<Integer> ints = new ArrayList<>();
  private final List<Float> floats = new ArrayList<>();
  private final List<ByteString> strings = new ArrayList<>();

  private Constants(OslType element) {
    this.element = element;
  }

  /** Returns {@code value} as a {@code type}, with missing elements zero; null if not constant. */
  public static @Nullable Values of(TypedExpression value, OslType type) {
    Constants collected = new Constants(type.elementType());
    boolean list = value instanceof TypedExpression.Aggregate && type.isArray();
    if (type.base() == BaseType.STRUCT || type.isArray() != list) {
      return null;
    }
    for (TypedExpression item :
        list ? ((TypedExpression.Aggregate) value).items() : List.of(value)) {
      if (!collected.add(item)) {
        return null;
      }
    }
    return collected.padded(type.isUnsizedArray() ? value.type() : type);
  }

  /** Returns the zeros of {@code type}. */
  public static Values zero(OslType type) {
    return new Constants(type.elementType()).padded(type);
  }

  private boolean add(TypedExpression item) {
    if (item instanceof TypedExpression.Literal literal) {
      if (element.isString()) {
        strings.add(literal.value().stringAt(0));
      } else if (element.isInt()) {
        return literal.type().isInt() && ints.add(literal.value().intAt(0));
      } else {
        spread(literal.number());
      }
      return true;
    }
    return item instanceof TypedExpression.Construct construct
        && construct.type().equals(element)
        && (element.isTriple() || (element.isMatrix() && !construct.braced()))
        && addComponents(construct.arguments());
  }

  private boolean addComponents(List<TypedExpression> arguments) {
    for (TypedExpression argument : arguments) {
      if (!(argument instanceof TypedExpression.Literal literal) || literal.type().isString()) {
        return false;
      }
      if (arguments.size() == 1) {
        spread(literal.number());
      } else {
        floats.add(literal.number());
      }
    }
    return true;
  }

  /** One number fills a triple, or the diagonal of a matrix. */
  private void spread(float number) {
    for (int i = 0; i < element.componentCount(); i++) {
      floats.add(element.isMatrix() && i % 5 != 0 ? 0 : number);
    }
  }

  private Values padded(OslType type) {
    if (element.isInt()) {
      return new Values.Ints(padded(ints, type, 0));
    }
    if (element.isString()) {
      return new Values.Strings(padded(strings, type, ByteString.EMPTY));
    }
    return type.base().isFloatBased() ? new Values.Floats(padded(floats, type, 0f)) : Values.NONE;
  }

  private static <T> List<T> padded(List<T> values, OslType type, T zero) {
    values.addAll(Collections.nCopies(type.componentCount() - values.size(), zero));
    return values;
  }
}
