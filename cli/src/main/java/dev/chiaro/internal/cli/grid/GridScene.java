package dev.chiaro.internal.cli.grid;

import static dev.chiaro.internal.frontend.oso.OslType.COLOR;
import static dev.chiaro.internal.frontend.oso.OslType.FLOAT;
import static dev.chiaro.internal.frontend.oso.OslType.INT;
import static dev.chiaro.internal.frontend.oso.OslType.STRING;
import static dev.chiaro.internal.frontend.oso.OslType.VECTOR;

import dev.chiaro.internal.frontend.lower.service.ServiceOp;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.runtime.group.Parameter;
import dev.chiaro.internal.runtime.service.ClosureType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What lies around a grid, and is the same for all its points: a camera at the origin that looks
 * down z with a field of 90 degrees, a few named spaces, and the closures that exist. Shaders that
 * were written against other {@code testshade}s depend on these very values.
 *
 * @param userData the values that the command line adds to the geometry
 */
public record GridScene(Grid grid, String rayType, List<Parameter> userData) {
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
  private static final float NEAR = 0.1f;
  private static final float FAR = 1000;

  public GridScene(Grid grid) {
    this(grid, "camera", List.of());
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
  List<Parameter> attributes() {
    float aspect = (float) grid.width() / grid.height();
    return List.of(
        new Parameter("osl:version", INT, new Values.Ints(List.of(ServiceOp.OSL_VERSION))),
        new Parameter(
            "camera:resolution",
            INT.arrayOf(2),
            new Values.Ints(List.of(grid.width(), grid.height()))),
        new Parameter("camera:projection", STRING, new Values.Strings(List.of("perspective"))),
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

  private static Parameter floats(String name, Float... values) {
    return new Parameter(
        name,
        FLOAT.arrayOf(values.length > 1 ? values.length : 0),
        new Values.Floats(List.of(values)));
  }

  static @Nullable ClosureType closure(String name) {
    return switch (name) {
      case "emission", "background", "transparent", "holdout" -> ClosureType.of(name);
      case "diffuse" -> ClosureType.of(name, VECTOR).withKeyword("label", STRING);
      case "phong" -> ClosureType.of(name, VECTOR, FLOAT).withKeyword("label", STRING);
      case "translucent" -> ClosureType.of(name, VECTOR);
      case "oren_nayar", "reflection", "refraction" -> ClosureType.of(name, VECTOR, FLOAT);
      case "ward" -> ClosureType.of(name, VECTOR, VECTOR, FLOAT, FLOAT);
      case "microfacet" -> ClosureType.of(name, STRING, VECTOR, VECTOR, FLOAT, FLOAT, FLOAT, INT);
      case "debug" -> ClosureType.of(name, STRING);
      case "parameter_test" ->
          ClosureType.of(
                  name,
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
              .withKeyword("string_key", STRING);
      default -> null;
    };
  }
}
