package dev.chiaro.internal.cli.grid;

import dev.chiaro.Cancellation;
import dev.chiaro.DataType;
import dev.chiaro.Datum;
import dev.chiaro.LayerParameter;
import dev.chiaro.RendererServices;
import dev.chiaro.Report;
import dev.chiaro.ShaderGroup;
import dev.chiaro.Value;
import dev.chiaro.internal.renderer.scene.GivenValues;
import dev.chiaro.internal.renderer.shading.CameraSpaces;
import dev.chiaro.internal.texture.write.Image;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What {@code chiaro} shades: the unit square alone, which fills the view of an orthographic camera
 * that faces it. Its only user data is what it is given, and rays hit nothing. It holds no state,
 * so threads share it.
 */
public final class SquareScene implements Surroundings, RendererServices {
  /** The camera's z. The square, at 1, lies one unit ahead of it. */
  private static final float EYE = 2;

  private final Grid grid;

  private final Map<String, Value> attributes;

  private final GivenValues given;

  public SquareScene(Grid grid, GivenValues given) {
    this.grid = grid;
    this.given = given;

    attributes =
        new HashMap<>(
            CameraSpaces.attributes(grid.width(), grid.height(), GridScene.FIELD_OF_VIEW));
    attributes.put("camera:projection", Value.of("orthographic"));
    attributes.put("camera:pixelaspect", Value.of((float) grid.height() / grid.width()));
    attributes.put("camera:screen_window", Value.ofFloats(DataType.FLOAT.arrayOf(4), -1, -1, 1, 1));
  }

  /** Shades the square on all cores, and gives a picture for each output. */
  public List<Image> draw(
      ShaderGroup group,
      List<LayerParameter> outputs,
      Consumer<Report> reports,
      Cancellation cancellation) {
    List<Picture> pictures = outputs.stream().map(output -> new Picture(output, grid)).toList();
    new GridShader(group, this, pictures, 0, reports, cancellation).shade();
    return pictures.stream().map(Picture::image).toList();
  }

  @Override
  public Grid grid() {
    return grid;
  }

  @Override
  public RendererServices newRenderer() {
    return this;
  }

  @Override
  public boolean toCommon(String space, float[] matrix) {
    return fill(matrix, axesOf(space), true);
  }

  @Override
  public boolean fromCommon(String space, float[] matrix) {
    return fill(matrix, axesOf(space), false);
  }

  /**
   * The scale of each axis from common space, and then the shift of each. As in the path tracer, y
   * is up for the camera and the screen and down in the other two, and depth runs from 0 when near
   * to 1 when far.
   */
  private float @Nullable [] axesOf(String space) {
    float depth = 1 / (CameraSpaces.FAR - CameraSpaces.NEAR);
    float near = (EYE - CameraSpaces.NEAR) * depth;
    return switch (space) {
      case "object", "shader" -> new float[] {1, 1, 1, 0, 0, 0};
      case "camera" -> new float[] {1, -1, -1, -0.5f, 0.5f, EYE};
      case "screen" -> new float[] {2, -2, -depth, -1, 1, near};
      case "NDC" -> new float[] {1, 1, -depth, 0, 0, near};
      case "raster" ->
          new float[] {(float) grid.width(), (float) grid.height(), -depth, 0, 0, near};
      default -> null;
    };
  }

  private static boolean fill(float[] matrix, float @Nullable [] axes, boolean inverse) {
    if (axes == null) {
      return false;
    }
    Arrays.fill(matrix, 0);
    for (int axis = 0; axis < 3; axis++) {
      float scale = axes[axis];
      float shift = axes[3 + axis];
      matrix[5 * axis] = inverse ? 1 / scale : scale;
      matrix[12 + axis] = inverse ? -shift / scale : shift;
    }
    matrix[15] = 1;
    return true;
  }

  @Override
  public void attribute(int point, String object, String name, int index, Datum result) {
    if (given.attribute(object, name, index, result)) {
      return;
    }
    if (object.isEmpty() && name.equals("shading:index")) {
      result.set(Value.of(grid.firstPoint() + point));
      return;
    }
    Value value = attributes.get(name);
    if (value != null) {
      result.set(value);
    }
    result.holdsForAll();
  }

  @Override
  public void userData(int point, String name, Datum result) {
    if (!given.userData(name, result)) {
      result.holdsForAll();
    }
  }
}
