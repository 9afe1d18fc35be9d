package dev.chiaro.internal.renderer.shading;

import dev.chiaro.DataType;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.renderer.math.Vec3;
import dev.chiaro.internal.renderer.scene.Camera;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What shaders know of the camera: its attributes, and the spaces that follow from it. */
public final class CameraSpaces {
  public static final float NEAR = 0.1f;
  public static final float FAR = 1000;
  private static final float[] IDENTITY = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

  final Map<String, float[]> toCommon = new HashMap<>();
  final Map<String, float[]> fromCommon = new HashMap<>();
  final Map<String, Value> attributes;

  private final float[] toCamera;
  private final float[] fromCamera;

  CameraSpaces(Camera camera, int width, int height) {
    Vec3 x = camera.axes().x();
    Vec3 y = camera.axes().y();
    Vec3 z = camera.axes().z();
    Vec3 origin = camera.axes().toLocal(camera.eye()).negated();
    fromCamera = affine(x, y, z, camera.eye());
    toCamera =
        affine(
            new Vec3(x.x(), y.x(), z.x()),
            new Vec3(x.y(), y.y(), z.y()),
            new Vec3(x.z(), y.z(), z.z()),
            origin);
    define("object", IDENTITY, IDENTITY);
    define("shader", IDENTITY, IDENTITY);
    define("camera", fromCamera, toCamera);
    float focal = 1 / camera.height();
    float aspect = (float) width / height;
    projection("screen", 2 * focal, 2 * focal, 0, 0);
    projection("NDC", focal / aspect, -focal, 0.5f, 0.5f);
    projection("raster", focal * height, -focal * height, 0.5f * width, 0.5f * height);

    attributes =
        attributes(width, height, (float) Math.toDegrees(2 * StrictMath.atan(camera.height() / 2)));
  }

  /** The attributes that every object has, under a camera with a field of so many degrees. */
  public static Map<String, Value> attributes(int width, int height, float field) {
    float aspect = (float) width / height;
    return Map.ofEntries(
        Map.entry("osl:version", Value.of(ShadingSystem.languageVersion())),
        Map.entry("camera:resolution", Value.ofInts(DataType.INT.arrayOf(2), width, height)),
        Map.entry("camera:projection", Value.of("perspective")),
        floats("fov", field),
        floats("pixelaspect", 1),
        floats("screen_window", -aspect, -1, aspect, 1),
        floats("clip", NEAR, FAR),
        floats("clip_near", NEAR),
        floats("clip_far", FAR),
        floats("shutter", 0, 1),
        floats("shutter_open", 0),
        floats("shutter_close", 1));
  }

  /** Gives a renderer's answer for a space: its matrix if that is known. */
  public static boolean copy(float @Nullable [] known, float[] matrix) {
    if (known != null) {
      System.arraycopy(known, 0, matrix, 0, known.length);
    }
    return known != null;
  }

  private static Map.Entry<String, Value> floats(String name, float... values) {
    DataType type = values.length == 1 ? DataType.FLOAT : DataType.FLOAT.arrayOf(values.length);
    return Map.entry("camera:" + name, Value.ofFloats(type, values));
  }

  private void define(String space, float[] out, float[] in) {
    toCommon.put(space, out);
    fromCommon.put(space, in);
  }

  /** A space that scales x and y over z, then shifts them; depth is 0 when near and 1 when far. */
  private void projection(String space, float x, float y, float shiftX, float shiftY) {
    float depth = FAR / (FAR - NEAR);
    float[] in = {x, 0, 0, 0, 0, y, 0, 0, shiftX, shiftY, depth, 1, 0, 0, -NEAR * depth, 0};
    float[] out = {
      1 / x,
      0,
      0,
      0,
      0,
      1 / y,
      0,
      0,
      0,
      0,
      0,
      -1 / (NEAR * depth),
      -shiftX / x,
      -shiftY / y,
      1,
      1 / NEAR
    };
    define(space, product(out, fromCamera), product(toCamera, in));
  }

  private static float[] affine(Vec3... rows) {
    float[] matrix = IDENTITY.clone();
    for (int row = 0; row < rows.length; row++) {
      matrix[4 * row] = rows[row].x();
      matrix[4 * row + 1] = rows[row].y();
      matrix[4 * row + 2] = rows[row].z();
    }
    return matrix;
  }

  private static float[] product(float[] first, float[] second) {
    float[] matrix = new float[16];
    for (int cell = 0; cell < 16; cell++) {
      for (int k = 0; k < 4; k++) {
        matrix[cell] += first[cell / 4 * 4 + k] * second[4 * k + cell % 4];
      }
    }
    return matrix;
  }
}
