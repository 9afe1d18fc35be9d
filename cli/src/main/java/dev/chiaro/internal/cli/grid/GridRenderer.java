package dev.chiaro.internal.cli.grid;

import dev.chiaro.internal.runtime.group.Parameter;
import dev.chiaro.internal.runtime.service.ClosureType;
import dev.chiaro.internal.runtime.service.Datum;
import dev.chiaro.internal.runtime.service.Ray;
import dev.chiaro.internal.runtime.service.RendererServices;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's renderer for a grid. There is no geometry: user data and rays give made-up answers
 * that vary over the grid, the ones that test shaders expect of {@code testshade}.
 */
final class GridRenderer implements RendererServices {
  private final GridScene scene;
  private final Grid grid;
  private final List<Parameter> attributes;
  private int first;

  GridRenderer(GridScene scene) {
    this.scene = scene;
    grid = scene.grid();
    attributes = scene.attributes();
  }

  /** Says which point of the grid is the batch's point 0. */
  void beginBatch(int firstPoint) {
    first = firstPoint;
  }

  @Override
  public boolean toCommon(String space, float[] matrix) {
    return copy(scene.toCommon(space), matrix);
  }

  @Override
  public boolean fromCommon(String space, float[] matrix) {
    return copy(scene.fromCommon(space), matrix);
  }

  private static boolean copy(float @Nullable [] source, float[] target) {
    if (source != null) {
      System.arraycopy(source, 0, target, 0, source.length);
    }
    return source != null;
  }

  @Override
  public boolean isRayType(String name) {
    return scene.isRayType(name);
  }

  @Override
  public void attribute(int point, String object, String name, int index, Datum result) {
    if (object.equals("options") && name.equals("blahblah") && result.type().isFloat()) {
      result.set(0, 3.14159f);
    } else if (object.isEmpty() && name.equals("shading:index") && result.type().isInt()) {
      result.set(0, first + point);
    } else if (!lookUp(attributes, name, result) && object.isEmpty() && index < 0) {
      userData(point, name, result);
    }
  }

  @Override
  public void userData(int point, String name, Datum result) {
    float u = u(point);
    float v = v(point);
    boolean wantsFloat = result.type().isFloat();
    if (name.equals("face_idx") && result.type().isInt()) {
      result.set(0, (int) (4 * u));
    } else if (wantsFloat && (name.equals("s") || (name.equals("red") && u > 0.5f))) {
      result.set(0, u, grid.u().dx(u, true), grid.u().dy(u, true));
    } else if (wantsFloat && (name.equals("t") || (name.equals("green") && u < 0.5f))) {
      result.set(0, v, grid.v().dx(v, false), grid.v().dy(v, false));
    } else if (wantsFloat && name.equals("blue") && (int) (v * 12) % 2 == 0) {
      result.set(0, 1 - u, -grid.u().dx(u, true), -grid.u().dy(u, true));
    } else {
      lookUp(scene.userData(), name, result);
    }
  }

  private static boolean lookUp(List<Parameter> values, String name, Datum result) {
    for (Parameter value : values) {
      if (value.name().equals(name) && value.type().equivalent(result.type())) {
        result.set(value.values());
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean trace(int point, Ray ray) {
    float along = 0;
    for (int axis = 0; axis < 3; axis++) {
      along += ray.get(Ray.Part.ORIGIN, axis) * ray.get(Ray.Part.DIRECTION, axis);
    }
    return u(point) / along > 0.5f;
  }

  @Override
  public boolean traceMessage(int point, String name, Datum result) {
    boolean hit = u(point) > 0.5f;
    if (name.equals("hit") && result.type().isInt()) {
      result.set(0, hit ? 1 : 0);
    } else if (hit && name.equals("hitdist") && result.type().isFloat()) {
      result.set(0, 0.5f);
    } else if (hit && name.equals("geom:name") && result.type().isString()) {
      result.set(0, "teapot");
    } else if (hit && name.equals("N") && result.type().isTriple()) {
      result.set(0, 1 - v(point));
      result.set(1, 0.25f);
      result.set(2, 1 - u(point));
    }
    return hit;
  }

  @Override
  public @Nullable ClosureType closure(String name) {
    return GridScene.closure(name);
  }

  private float u(int point) {
    return grid.u().at((first + point) % grid.width());
  }

  private float v(int point) {
    return grid.v().at((first + point) / grid.width());
  }
}
