package dev.chiaro.internal.capi.boundary;

import dev.chiaro.DataType;
import dev.chiaro.Value;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.runtime.Internals;
import java.util.Objects;

/** A {@code chiaro_value}: a type, and all its components or none. */
public record Data(Type type, Values values) {
  public enum Base {
    INT,
    FLOAT,
    STRING,
    COLOR,
    POINT,
    VECTOR,
    NORMAL,
    MATRIX,
    CLOSURE,
    STRUCT
  }

  /**
   * A {@code chiaro_type}.
   *
   * @param length 0 for what is no array, and -1 for an array of any length
   */
  public record Type(Base base, int length) {
    public static final Type NONE = new Type(Base.INT, 0);

    public Type {
      if (length < -1 || length > OslType.MAX_ARRAY_LENGTH) {
        throw new IllegalArgumentException("an array cannot have " + length + " elements");
      }
    }

    public static Type of(OslType type) {
      return new Type(Base.valueOf(type.base().name()), type.arrayLength());
    }

    public static Type parse(String text) {
      return of(Objects.requireNonNull(OslType.parse(text)));
    }

    public OslType osl() {
      return new OslType(BaseType.valueOf(base.name()), length, "");
    }

    public DataType api() {
      return DataType.parse(osl().toString());
    }
  }

  public Value api() {
    if (values.size() == 0) {
      throw new IllegalArgumentException("a value of type " + type.osl() + " has no data");
    }
    return Internals.get().value(type.osl(), values);
  }
}
