package dev.chiaro.internal.frontend.oso;

import org.jspecify.annotations.Nullable;

/**
 * The type of a symbol. {@code isInt} and its like are false for arrays.
 *
 * @param arrayLength 0 for a single value, {@link #UNSIZED}, or the number of elements
 * @param structName the struct's name when {@code base} is {@code STRUCT}, else empty
 */
public record OslType(BaseType base, int arrayLength, String structName) {
  /** The length of an array that takes its length from the value given to it. */
  public static final int UNSIZED = -1;

  /** The most elements that an array may have. */
  public static final int MAX_ARRAY_LENGTH = 1 << 20;

  public static final OslType INT = of(BaseType.INT);
  public static final OslType FLOAT = of(BaseType.FLOAT);
  public static final OslType STRING = of(BaseType.STRING);
  public static final OslType COLOR = of(BaseType.COLOR);
  public static final OslType POINT = of(BaseType.POINT);
  public static final OslType VECTOR = of(BaseType.VECTOR);
  public static final OslType NORMAL = of(BaseType.NORMAL);
  public static final OslType MATRIX = of(BaseType.MATRIX);
  public static final OslType CLOSURE = of(BaseType.CLOSURE);
  public static final OslType VOID = of(BaseType.VOID);

  public static OslType of(BaseType base) {
    return new OslType(base, 0, "");
  }

  /** Returns the type that {@link #toString} spells so, or null; a struct is never recognised. */
  public static @Nullable OslType parse(String text) {
    int bracket = text.indexOf('[');
    BaseType base = BaseType.named(bracket < 0 ? text : text.substring(0, bracket));
    if (base == null || bracket < 0) {
      return base == null ? null : of(base);
    }
    String suffix = text.substring(bracket);
    if (!suffix.matches("\\[([1-9][0-9]{0,8})?]")) {
      return null;
    }
    int length =
        suffix.length() == 2 ? UNSIZED : Integer.parseInt(suffix, 1, suffix.length() - 1, 10);
    return length > MAX_ARRAY_LENGTH ? null : of(base).arrayOf(length);
  }

  public static OslType struct(String name) {
    return new OslType(BaseType.STRUCT, 0, name);
  }

  /** Returns an array of {@code length} of this type's elements. */
  public OslType arrayOf(int length) {
    return length == arrayLength ? this : new OslType(base, length, structName);
  }

  public OslType elementType() {
    return arrayOf(0);
  }

  public boolean isArray() {
    return arrayLength != 0;
  }

  public boolean isUnsizedArray() {
    return arrayLength == UNSIZED;
  }

  public boolean isInt() {
    return is(BaseType.INT);
  }

  public boolean isFloat() {
    return is(BaseType.FLOAT);
  }

  public boolean isString() {
    return is(BaseType.STRING);
  }

  public boolean isTriple() {
    return arrayLength == 0 && base.isTriple();
  }

  public boolean isMatrix() {
    return is(BaseType.MATRIX);
  }

  public boolean isClosure() {
    return is(BaseType.CLOSURE);
  }

  public boolean isStruct() {
    return is(BaseType.STRUCT);
  }

  public boolean isVoid() {
    return is(BaseType.VOID);
  }

  /** Whether the two are the same but for the kind of triple. */
  public boolean equivalent(OslType other) {
    return equals(other)
        || (base.isTriple() && other.base.isTriple() && arrayLength == other.arrayLength);
  }

  private boolean is(BaseType wanted) {
    return arrayLength == 0 && base == wanted;
  }

  /** Returns the scalars in all elements together; an unsized array counts as one element. */
  public int componentCount() {
    return base.components() * Math.max(1, arrayLength);
  }

  // Written out because the generated methods take tens of milliseconds to link on first use.
  @Override
  public boolean equals(Object other) {
    return other instanceof OslType type
        && base == type.base
        && arrayLength == type.arrayLength
        && structName.equals(type.structName);
  }

  @Override
  public int hashCode() {
    return (base.keyword().hashCode() * 31 + arrayLength) * 31 + structName.hashCode();
  }

  /** Returns the spelling in {@code .oso} files, such as {@code color[4]}. */
  @Override
  public String toString() {
    String element = base == BaseType.STRUCT ? "struct ".concat(structName) : base.keyword();
    if (!isArray()) {
      return element;
    }
    return isUnsizedArray() ? element + "[]" : element + "[" + arrayLength + "]";
  }
}
