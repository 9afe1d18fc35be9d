package dev.chiaro.internal.cli.bake;

import dev.chiaro.DataType;
import dev.chiaro.Datum;
import dev.chiaro.RendererServices;
import dev.chiaro.internal.cli.grid.SquareScene;
import org.jspecify.annotations.Nullable;

/**
 * One thread's renderer: that of the square, and on a mesh the user data {@code s} and {@code t}.
 *
 * @param samples null if each point is the pixel of that number in the band
 */
record BakeServices(
    SquareScene scene, @Nullable Samples samples, boolean isMesh, Bake.Moment moment)
    implements RendererServices {

  @Override
  public boolean toCommon(String space, float[] matrix) {
    return scene.toCommon(space, matrix);
  }

  @Override
  public boolean fromCommon(String space, float[] matrix) {
    return scene.fromCommon(space, matrix);
  }

  @Override
  public void attribute(int point, String object, String name, int index, Datum result) {
    if (!object.isEmpty() || index >= 0 || !coordinate(point, name, result)) {
      scene.attribute(pixel(point), object, name, index, result);
    }
  }

  @Override
  public void userData(int point, String name, Datum result) {
    if (!coordinate(point, name, result)) {
      scene.userData(pixel(point), name, result);
    }
  }

  private int pixel(int point) {
    return moment.firstPixel + (samples == null ? point : samples.pixels[point]);
  }

  private boolean coordinate(int point, String name, Datum result) {
    if (samples == null || !isMesh || !result.type().equals(DataType.FLOAT)) {
      return false;
    } else if (name.equals("s")) {
      result.setFloat(0, samples.u[point], moment.uStep[0], 0);
    } else if (name.equals("t")) {
      result.setFloat(0, samples.v[point], 0, moment.vStep[0]);
    }
    return name.equals("s") || name.equals("t");
  }
}
