package dev.chiaro.internal.cli.grid;

import static dev.chiaro.DataType.COLOR;
import static dev.chiaro.DataType.FLOAT;
import static dev.chiaro.DataType.INT;
import static dev.chiaro.DataType.STRING;
import static dev.chiaro.DataType.VECTOR;

import dev.chiaro.ClosureType;
import dev.chiaro.DataType;
import dev.chiaro.RendererServices;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What lies around {@code testshade}'s grid, and is the same for all its points: a camera at the
 * origin that looks down z with a field of 90 degrees, a few named spaces, and the closures that
 * exist. Shaders that were written against other {@code testshade}s depend on these very values.
 *
 * @param userData the values that the command line adds to the geometry
 */
public record GridScene(Grid grid, String rayType, List<Map.Entry<String, Value>> userData)
    implements Surroundings {
  private static final List<String> RAY_TYPES =
      List.of(
          "camera",
          "shadow",
          "reflection",
          "refraction",
          "diffuse",
          "glossy",
          "subsurface",
          "displacement");
  private static final float FIELD_OF_VIEW = 90;
  static final float NEAR = 0.1f;
  static final float FAR = 1000;

  public GridScene(Grid grid) {
    this(grid, "camera", List.of());
  }

  @Override
  public RendererServices newRenderer() {
    return new GridRenderer(this);
  }

  boolean isRayType(String name) {
    return name.equals(rayType) && RAY_TYPES.contains(name);
  }

  float @Nullable [] toCommon(String space) {
    return switch (space) {
      case "shader" -> turned(Math.PI / 4, 1, 0, false);
      case "object" -> turned(Math.PI / 2, 0, 1, false);
      case "myspace" -> stretched(2);
      default -> null;
    };
  }

  float @Nullable [] fromCommon(String space) {
    return switch (space) {
      case "shader" -> turned(Math.PI / 4, 1, 0, true);
      case "object" -> turned(Math.PI / 2, 0, 1, true);
      case "myspace" -> stretched(0.5f);
      case "camera" -> stretched(1);
      case "screen" -> projection(1, 1, 0);
      case "NDC" -> projection(0.5f, 0.5f, 1);
      case "raster" -> projection(0.5f * grid.width(), 0.5f * grid.height(), 1);
      default -> null;
    };
  }

  /** A turn about z and then a move, or the inverse of that. */
  private static float[] turned(double angle, float x, float y, boolean inverse) {
    float cos = (float) Math.cos((float) angle);
    float sin = (float) Math.sin((float) angle);
    return inverse
        ? new float[] {
          cos, -sin, 0, 0, sin, cos, 0, 0, 0, 0, 1, 0, -x * cos - y * sin, x * sin - y * cos, 0, 1
        }
        : new float[] {cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1, 0, x, y, 0, 1};
  }

  private static float[] stretched(float y) {
    return new float[] {1, 0, 0, 0, 0, y, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  }

  /** The perspective view, with the window from -1 to 1 shifted and then scaled. */
  private static float[] projection(float x, float y, float shift) {
    float depth = FAR - NEAR;
    return new float[] {
      x, 0, 0, 0, 0, y, 0, 0, x * shift, y * shift, FAR / depth, 1, 0, 0, -FAR * NEAR / depth, 0
    };
  }

  /** The attributes that every object has. */
  Map<String, Value> attributes() {
    float aspect = (float) grid.width() / grid.height();
    return Map.ofEntries(
        Map.entry("osl:version", Value.of(ShadingSystem.languageVersion())),
        Map.entry("camera:resolution", Value.ofInts(INT.arrayOf(2), grid.width(), grid.height())),
        Map.entry("camera:projection", Value.of("perspective")),
        floats("camera:pixelaspect", 1f),
        floats("camera:screen_window", -aspect, -1f, aspect, 1f),
        floats("camera:fov", FIELD_OF_VIEW),
        floats("camera:clip", NEAR, FAR),
        floats("camera:clip_near", NEAR),
        floats("camera:clip_far", FAR),
        floats("camera:shutter", 0f, 1f),
        floats("camera:shutter_open", 0f),
        floats("camera:shutter_close", 1f));
  }

  private static Map.Entry<String, Value> floats(String name, float... values) {
    return Map.entry(
        name, Value.ofFloats(values.length > 1 ? FLOAT.arrayOf(values.length) : FLOAT, values));
  }

  /**
   * Begins a system with the closures that exist. Nothing switches on them, so they share an id.
   */
  public static ShadingSystem.Builder newSystem() {
    ShadingSystem.Builder setup = ShadingSystem.builder();
    List.of(
            of("emission"),
            of("background"),
            of("transparent"),
            of("holdout"),
            of("diffuse", VECTOR).withKeyword("label", STRING),
            of("phong", VECTOR, FLOAT).withKeyword("label", STRING),
            of("translucent", VECTOR),
            of("oren_nayar", VECTOR, FLOAT),
            of("reflection", VECTOR, FLOAT),
            of("refraction", VECTOR, FLOAT),
            of("ward", VECTOR, VECTOR, FLOAT, FLOAT),
            of("microfacet", STRING, VECTOR, VECTOR, FLOAT, FLOAT, FLOAT, INT),
            of("debug", STRING),
            of(
                    "parameter_test",
                    INT,
                    FLOAT,
                    COLOR,
                    VECTOR,
                    STRING,
                    INT.arrayOf(5),
                    VECTOR.arrayOf(5),
                    COLOR.arrayOf(5),
                    FLOAT.arrayOf(5),
                    STRING.arrayOf(5))
                .withKeyword("int_key", INT)
                .withKeyword("float_key", FLOAT)
                .withKeyword("color_key", COLOR)
                .withKeyword("vector_key", VECTOR)
                .withKeyword("string_key", STRING))
        .forEach(setup::closure);
    return setup;
  }

  private static ClosureType of(String name, DataType... parameters) {
    return ClosureType.of(0, name, parameters);
  }
}
