package dev.chiaro;

import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;

/**
 * An OSL type. Data of any type is a row of <em>components</em>, all floats, all ints, all strings
 * or all closures: a {@code color[2]} has six, and a matrix sixteen, row by row.
 */
public final class DataType {
  public static final DataType INT = new DataType(OslType.INT);
  public static final DataType FLOAT = new DataType(OslType.FLOAT);
  public static final DataType STRING = new DataType(OslType.STRING);
  public static final DataType COLOR = new DataType(OslType.COLOR);
  public static final DataType POINT = new DataType(OslType.POINT);
  public static final DataType VECTOR = new DataType(OslType.VECTOR);
  public static final DataType NORMAL = new DataType(OslType.NORMAL);
  public static final DataType MATRIX = new DataType(OslType.MATRIX);
  public static final DataType CLOSURE = new DataType(OslType.CLOSURE);

  final OslType osl;

  DataType(OslType osl) {
    this.osl = osl;
  }

  /**
   * Returns the type that OSL spells so, such as {@code color}, {@code float[4]} or {@code int[]}.
   *
   * @throws IllegalArgumentException if there is none; a struct is not recognised
   */
  public static DataType parse(String text) {
    OslType type = OslType.parse(text);
    if (type == null || type.base() == BaseType.VOID) {
      throw new IllegalArgumentException("'" + text + "' is not a type");
    }
    return new DataType(type);
  }

  /** Returns the array of {@code length} of this type's elements. */
  public DataType arrayOf(int length) {
    if (length < 1 || length > OslType.MAX_ARRAY_LENGTH) {
      throw new IllegalArgumentException(
          "an array has 1 to " + OslType.MAX_ARRAY_LENGTH + " elements, not " + length);
    }
    return new DataType(osl.arrayOf(length));
  }

  /** The type of an array's elements, or else this type. */
  public DataType element() {
    return isArray() ? new DataType(osl.elementType()) : this;
  }

  public boolean isArray() {
    return osl.isArray();
  }

  /** The number of elements: 0 for what is no array, and -1 for an array of unstated length. */
  public int arrayLength() {
    return osl.arrayLength();
  }

  /**
   * The number of components. An array of unstated length counts as one element, and a struct has
   * none, as its fields are parameters of their own.
   */
  public int components() {
    return osl.componentCount();
  }

  public boolean holdsFloats() {
    return osl.base().isFloatBased();
  }

  public boolean holdsInts() {
    return osl.base() == BaseType.INT;
  }

  public boolean holdsStrings() {
    return osl.base() == BaseType.STRING;
  }

  public boolean holdsClosures() {
    return osl.base() == BaseType.CLOSURE;
  }

  /** Whether this is a color, a point, a vector or a normal. */
  public boolean isTriple() {
    return osl.isTriple();
  }

  /** The name of the struct that this is, or is an array of; otherwise empty. */
  public String structName() {
    return osl.structName();
  }

  /** Whether the two are equal but for the kind of triple. */
  public boolean isEquivalent(DataType other) {
    return osl.equivalent(other.osl);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof DataType type && osl.equals(type.osl);
  }

  @Override
  public int hashCode() {
    return osl.hashCode();
  }

  /** The spelling in OSL. */
  @Override
  public String toString() {
    return osl.toString();
  }
}
