package dev.chiaro.internal.renderer.scene;

import dev.chiaro.Datum;

/** Attributes and user data that are the same at all points. Safe on many threads. */
public interface GivenValues {
  GivenValues NONE = new GivenValues() {};

  /** Sets the result and returns true if there is such an attribute, of that type. */
  default boolean attribute(String object, String name, int index, Datum result) {
    return false;
  }

  default boolean userData(String name, Datum result) {
    return false;
  }
}
