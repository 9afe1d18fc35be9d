package dev.chiaro;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** An immutable value of a parameter, an item of metadata or an attribute. */
public final class Value {
  final Values values;
  private final DataType type;

  /** An array of unstated length takes that of the values. */
  Value(OslType type, Values values) {
    int elements = Math.max(1, values.size() / Math.max(1, type.base().components()));
    this.type = new DataType(type.isUnsizedArray() ? type.arrayOf(elements) : type);
    this.values = values;
  }

  public static Value of(int value) {
    return ofInts(DataType.INT, value);
  }

  public static Value of(float value) {
    return ofFloats(DataType.FLOAT, value);
  }

  public static Value of(String value) {
    return ofStrings(DataType.STRING, value);
  }

  /** A color, which also suits a point, a vector or a normal. */
  public static Value of(float red, float green, float blue) {
    return ofFloats(DataType.COLOR, red, green, blue);
  }

  /** A value of any type that holds floats, from all its components. */
  public static Value ofFloats(DataType type, float... components) {
    List<Float> list = IntStream.range(0, components.length).mapToObj(i -> components[i]).toList();
    return checked(type, type.holdsFloats(), new Values.Floats(list));
  }

  /** An int or an array of them. */
  public static Value ofInts(DataType type, int... components) {
    List<Integer> list = Arrays.stream(components).boxed().toList();
    return checked(type, type.holdsInts(), new Values.Ints(list));
  }

  /** A string or an array of them. */
  public static Value ofStrings(DataType type, String... components) {
    List<ByteString> list = Arrays.stream(components).map(ByteString::of).toList();
    return checked(type, type.holdsStrings(), new Values.Strings(list));
  }

  private static Value checked(DataType type, boolean rightKind, Values values) {
    Value value = new Value(type.osl, values);
    if (!rightKind || value.type.components() != values.size()) {
      throw new IllegalArgumentException(
          "the " + values.size() + " components given do not make a " + type);
    }
    return value;
  }

  public DataType type() {
    return type;
  }

  /** A component of a value that holds floats. */
  public float getFloat(int component) {
    require(type.holdsFloats(), "floats");
    return values.floatAt(component);
  }

  /** A component of a value that holds ints. */
  public int getInt(int component) {
    require(type.holdsInts(), "ints");
    return values.intAt(component);
  }

  /** A component of a value that holds strings. */
  public String getString(int component) {
    require(type.holdsStrings(), "strings");
    return values.stringAt(component).toString();
  }

  private void require(boolean holds, String kind) {
    if (!holds) {
      throw new IllegalStateException("a " + type + " holds no " + kind);
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Value value && type.equals(value.type) && values.equals(value.values);
  }

  @Override
  public int hashCode() {
    return 31 * type.hashCode() + values.hashCode();
  }

  /** The type and the components, for people to read. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", type + "(", ")");
    values.list().forEach(component -> text.add(component.toString()));
    return text.toString();
  }
}
