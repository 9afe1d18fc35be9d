package dev.chiaro.internal.cli.grid;

import dev.chiaro.DataType;
import dev.chiaro.Datum;
import dev.chiaro.Ray;
import dev.chiaro.RendererServices;
import dev.chiaro.Value;
import dev.chiaro.internal.renderer.shading.CameraSpaces;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thread's renderer for a grid. There is no geometry: user data and rays give made-up answers
 * that vary over the grid, the ones that test shaders expect of {@code testshade}.
 */
final class GridRenderer implements RendererServices {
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

  private final GridScene scene;
  private final Grid grid;
  private final Map<String, Value> attributes;

  GridRenderer(GridScene scene) {
    this.scene = scene;
    grid = scene.grid();
    attributes = CameraSpaces.attributes(grid.width(), grid.height(), GridScene.FIELD_OF_VIEW);
  }

  @Override
  public boolean toCommon(String space, float[] matrix) {
    return CameraSpaces.copy(
        switch (space) {
          case "shader" -> turned(Math.PI / 4, 1, 0, false);
          case "object" -> turned(Math.PI / 2, 0, 1, false);
          case "myspace" -> stretched(2);
          default -> null;
        },
        matrix);
  }

  @Override
  public boolean fromCommon(String space, float[] matrix) {
    return CameraSpaces.copy(
        switch (space) {
          case "shader" -> turned(Math.PI / 4, 1, 0, true);
          case "object" -> turned(Math.PI / 2, 0, 1, true);
          case "myspace" -> stretched(0.5f);
          case "camera" -> stretched(1);
          case "screen" -> projection(1, 1, 0);
          case "NDC" -> projection(0.5f, 0.5f, 1);
          case "raster" -> projection(0.5f * grid.width(), 0.5f * grid.height(), 1);
          default -> null;
        },
        matrix);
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
    float depth = CameraSpaces.FAR - CameraSpaces.NEAR;
    return new float[] {
      x,
      0,
      0,
      0,
      0,
      y,
      0,
      0,
      x * shift,
      y * shift,
      CameraSpaces.FAR / depth,
      1,
      0,
      0,
      -CameraSpaces.FAR * CameraSpaces.NEAR / depth,
      0
    };
  }

  @Override
  public boolean isRayType(String name) {
    return name.equals(scene.rayType()) && RAY_TYPES.contains(name);
  }

  @Override
  public void attribute(int point, String object, String name, int index, Datum result) {
    if (object.equals("options")
        && name.equals("blahblah")
        && result.type().equals(DataType.FLOAT)) {
      result.setFloat(0, 3.14159f);
      result.holdsForAll();
    } else if (object.isEmpty()
        && name.equals("shading:index")
        && result.type().equals(DataType.INT)) {
      result.setInt(0, point);
    } else if (!set(result, attributes.get(name)) && object.isEmpty() && index < 0) {
      userData(point, name, result);
    } else {
      result.holdsForAll();
    }
  }

  @Override
  public void userData(int point, String name, Datum result) {
    float u = u(point);
    float v = v(point);
    boolean wantsFloat = result.type().equals(DataType.FLOAT);
    if (name.equals("face_idx") && result.type().equals(DataType.INT)) {
      result.setInt(0, (int) (4 * u));
    } else if (wantsFloat && (name.equals("s") || (name.equals("red") && u > 0.5f))) {
      result.setFloat(0, u, grid.u().dx(u, true), grid.u().dy(u, true));
    } else if (wantsFloat && (name.equals("t") || (name.equals("green") && u < 0.5f))) {
      result.setFloat(0, v, grid.v().dx(v, false), grid.v().dy(v, false));
    } else if (wantsFloat && name.equals("blue") && (int) (v * 12) % 2 == 0) {
      result.setFloat(0, 1 - u, -grid.u().dx(u, true), -grid.u().dy(u, true));
    } else {
      if (!wantsFloat || !(name.equals("red") || name.equals("green") || name.equals("blue"))) {
        result.holdsForAll();
      }
      for (Map.Entry<String, Value> given : scene.userData()) {
        if (given.getKey().equals(name) && result.set(given.getValue())) {
          return;
        }
      }
    }
  }

  private static boolean set(Datum result, @Nullable Value value) {
    return value != null && result.set(value);
  }

  @Override
  public boolean trace(int point, Ray ray) {
    float along = -0f; // The sign of a zero sum decides the hit.
    for (int axis = 0; axis < 3; axis++) {
      along += ray.get(Ray.Part.ORIGIN, axis) * ray.get(Ray.Part.DIRECTION, axis);
    }
    return u(point) / along > 0.5f;
  }

  @Override
  public boolean traceMessage(int point, String name, Datum result) {
    boolean hit = u(point) > 0.5f;
    if (name.equals("hit") && result.type().equals(DataType.INT)) {
      result.setInt(0, hit ? 1 : 0);
    } else if (hit && name.equals("hitdist") && result.type().equals(DataType.FLOAT)) {
      result.setFloat(0, 0.5f);
    } else if (hit && name.equals("geom:name") && result.type().equals(DataType.STRING)) {
      result.setString(0, "teapot");
    } else if (hit && name.equals("N") && result.type().isTriple()) {
      result.setFloat(0, 1 - v(point));
      result.setFloat(1, 0.25f);
      result.setFloat(2, 1 - u(point));
    }
    return hit;
  }

  private float u(int point) {
    return grid.u().at(point % grid.width());
  }

  private float v(int point) {
    return grid.v().at(point / grid.width());
  }
}
