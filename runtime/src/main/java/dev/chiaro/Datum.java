package dev.chiaro;

/**
 * Where a renderer puts a value that a shader asked for. Setting any component marks the value as
 * found, and leaves the others zero. A setter that does not suit the {@link #type} throws.
 *
 * <p>It is valid only during the call that is given it. Chiaro implements this interface and may
 * add to it; hosts do not implement it.
 */
public interface Datum {
  /** The type that the shader wants. */
  DataType type();

  /** The {@link Global#TIME} of the point that asks. */
  float time();

  /**
   * Says that all points of this {@link ShadingContext#shade} have the same answer, whether or not
   * it is set. Most of them then do not ask. Use it for a camera's attributes, and for unknown
   * names.
   */
  void holdsForAll();

  void setInt(int component, int value);

  void setFloat(int component, float value);

  /** Sets a component with its derivatives. */
  void setFloat(int component, float value, float dx, float dy);

  void setString(int component, String value);

  /**
   * Sets all components if the value's type is {@linkplain DataType#isEquivalent equivalent} to the
   * one wanted.
   *
   * @return whether it is
   */
  default boolean set(Value value) {
    DataType type = type();
    if (!type.isEquivalent(value.type())) {
      return false;
    }
    for (int i = 0; i < type.components(); i++) {
      if (type.holdsFloats()) {
        setFloat(i, value.getFloat(i));
      } else if (type.holdsInts()) {
        setInt(i, value.getInt(i));
      } else {
        setString(i, value.getString(i));
      }
    }
    return true;
  }
}
