package dev.chiaro.internal.runtime.service;

import org.jspecify.annotations.Nullable;

/**
 * What shaders may ask of a renderer, which overrides only what it has. Each shading context is
 * given one, and calls it from one thread. A {@code point} is an index into the batch being shaded;
 * the other answers hold for the whole batch.
 */
public interface RendererServices {
  /**
   * Gives the matrix, row by row, that takes a named space to common space.
   *
   * @return whether the space is known
   */
  default boolean toCommon(String space, float[] matrix) {
    return false;
  }

  /** The inverse of {@link #toCommon}. */
  default boolean fromCommon(String space, float[] matrix) {
    return false;
  }

  default float metersPerCommonUnit() {
    return 1;
  }

  /** The length of a frame, which is also the common unit of time. */
  default float secondsPerFrame() {
    return 1 / 24f;
  }

  default boolean isRayType(String name) {
    return name.equals("camera");
  }

  /**
   * Sets {@code result} if the attribute exists with that type.
   *
   * @param object empty for the object being shaded
   * @param index an element of the attribute, or -1 for all of it
   */
  default void attribute(int point, String object, String name, int index, Datum result) {}

  /** Sets {@code result} if the geometry has such a value for an interpolated parameter. */
  default void userData(int point, String name, Datum result) {}

  /** Returns whether the ray hits anything. */
  default boolean trace(int point, Ray ray) {
    return false;
  }

  /**
   * Sets {@code result} to a fact about the point's last traced ray, if there is one of that type.
   *
   * @return the result of the shader's {@code getmessage}
   */
  default boolean traceMessage(int point, String name, Datum result) {
    return false;
  }

  /** Returns the closure of that name, or null if the renderer has none. */
  default @Nullable ClosureType closure(String name) {
    return null;
  }
}
