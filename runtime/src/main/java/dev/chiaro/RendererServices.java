package dev.chiaro;

import dev.chiaro.internal.runtime.service.MatrixInverse;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What shaders may ask of a renderer, which overrides only what it has.
 *
 * <p>A context calls its services one call at a time, so services that belong to one thread's
 * contexts need no locks. A {@code point} is an index into the host's arrays. The calls of
 * different points come in any order. An answer that takes no point must hold for all the points of
 * one {@link ShadingContext#shade}. Any call but {@code trace} and {@link #traceMessage} may be
 * left out or shared when that makes no difference. An exception ends the shading and passes to its
 * caller.
 */
public interface RendererServices {
  /**
   * Gives the 16 floats, row by row, of the matrix that takes a named space to common space. As in
   * OSL, the translation is in the last row.
   *
   * @return whether the space is known
   */
  default boolean toCommon(String space, float[] matrix) {
    return false;
  }

  /**
   * The same for a space that differs between points, or moves. It is asked only where the form
   * without a point does not know the space, and not from a GPU. An {@linkplain
   * ShadingSystem.Builder#inputSpace input} is much quicker.
   */
  default boolean toCommon(int point, float time, String space, float[] matrix) {
    return false;
  }

  /**
   * Like {@link #toCommon(String, float[])}, for the other direction. By default it inverts that.
   */
  default boolean fromCommon(String space, float[] matrix) {
    return toCommon(space, matrix) && inverted(matrix);
  }

  /** The same for one point. */
  default boolean fromCommon(int point, float time, String space, float[] matrix) {
    return toCommon(point, time, space, matrix) && inverted(matrix);
  }

  private static boolean inverted(float[] matrix) {
    MatrixInverse.invert(matrix);
    return true;
  }

  default float metersPerCommonUnit() {
    return 1;
  }

  /** The length of a frame, which is also the common unit of time. */
  default float secondsPerFrame() {
    return 1 / 24f;
  }

  /**
   * Answers {@code raytype}, unless {@linkplain ShadingSystem.Builder#rayTypes those are inputs}.
   */
  default boolean isRayType(String name) {
    return name.equals("camera");
  }

  /**
   * Answers {@code getattribute}: sets {@code result} if the attribute exists with that type.
   *
   * @param object empty for the object being shaded
   * @param index an element of the attribute, or -1 for all of it
   */
  default void attribute(int point, String object, String name, int index, Datum result) {}

  /**
   * The same for several points at once. A wide back end may call either form, so they must agree.
   */
  default void attribute(String object, String name, int index, DatumBatch results) {
    for (int i = 0; i < results.count(); i++) {
      attribute(results.point(i), object, name, index, results.datum(i));
    }
  }

  /** Sets {@code result} if the geometry has such a value for an interpolated parameter. */
  default void userData(int point, String name, Datum result) {}

  /**
   * The same for several points at once. A wide back end may call either form, so they must agree.
   */
  default void userData(String name, DatumBatch results) {
    for (int i = 0; i < results.count(); i++) {
      userData(results.point(i), name, results.datum(i));
    }
  }

  /** Answers {@code trace}: returns whether the ray hits anything. */
  default boolean trace(int point, Ray ray) {
    return false;
  }

  /** The same for several points at once. A wide back end may call either form. */
  default void trace(RayBatch rays) {
    for (int i = 0; i < rays.count(); i++) {
      if (trace(rays.point(i), rays.ray(i))) {
        rays.hit(i);
      }
    }
  }

  /**
   * Sets {@code result} to a fact about the point's last traced ray, if there is one of that type.
   *
   * @return the result of the shader's {@code getmessage("trace", name, ...)}
   */
  default boolean traceMessage(int point, String name, Datum result) {
    return false;
  }

  /**
   * Answers {@code pointcloud_search} in a cloud of the renderer's own. False leaves it to a file.
   */
  default boolean searchCloud(int point, String cloud, CloudSearch search) {
    return false;
  }

  /** An attribute of the point at an index of such a cloud, for {@code pointcloud_get}; or null. */
  default @Nullable Value cloudAttribute(
      int point, String cloud, String name, int index, DataType type) {
    return null;
  }

  /**
   * Takes the attributes of a {@code pointcloud_write}, {@code position} first. False leaves it to
   * a file.
   */
  default boolean writeCloud(int point, String cloud, Map<String, Value> attributes) {
    return false;
  }
}
