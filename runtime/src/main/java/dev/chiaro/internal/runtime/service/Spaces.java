package dev.chiaro.internal.runtime.service;

import static dev.chiaro.internal.lowering.service.ServiceOp.COMMON_SPACE;

import dev.chiaro.RendererServices;

/** Named coordinate systems and units of measure. */
final class Spaces {
  private static final float[] IDENTITY = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

  static final int ALL_POINTS = -1;

  private final HostPoints points;
  private final RendererServices renderer;
  private final float[] first = new float[16];
  private final float[] second = new float[16];

  Spaces(HostPoints points) {
    this.points = points;
    renderer = points.renderer;
  }

  /** Writes whether each space is known, and the matrix. An unknown space counts as common. */
  void matrix(int point, String from, String to, int[] out) {
    boolean same = from.equals(to);
    out[0] = lookUp(point, same ? COMMON_SPACE : from, true, first) ? 1 : 0;
    out[1] = lookUp(point, same ? COMMON_SPACE : to, false, second) ? 1 : 0;
    for (int cell = 0; cell < 16; cell++) {
      float sum = 0;
      for (int k = 0; k < 4; k++) {
        sum += first[cell / 4 * 4 + k] * second[4 * k + cell % 4];
      }
      out[2 + cell] = Float.floatToRawIntBits(sum);
    }
  }

  /** Writes whether both units measure length or both time, and the factor or else 1. */
  void units(String from, String to, int[] out) {
    double factor = seconds(from) / seconds(to);
    if (Double.isNaN(factor)) {
      factor = meters(from) / meters(to);
    }
    out[0] = Double.isFinite(factor) ? 1 : 0;
    out[1] = Float.floatToRawIntBits(Double.isFinite(factor) ? (float) factor : 1);
  }

  private double seconds(String unit) {
    return switch (unit) {
      case "s" -> 1;
      case "frames", COMMON_SPACE -> renderer.secondsPerFrame();
      default -> Double.NaN;
    };
  }

  private double meters(String unit) {
    return switch (unit) {
      case "mm" -> 0.001;
      case "cm" -> 0.01;
      case "m" -> 1;
      case "km" -> 1000;
      case "in" -> 0.0254;
      case "ft" -> 0.3048;
      case "mi" -> 1609.344;
      default ->
          lookUp(ALL_POINTS, unit, true, first)
              ? scale(first) * renderer.metersPerCommonUnit()
              : Double.NaN;
    };
  }

  /** The side of a cube with the volume that a matrix gives to the unit cube. */
  private static double scale(float[] m) {
    return Math.cbrt(Math.abs(MatrixInverse.minor(m, 15)));
  }

  private boolean lookUp(int point, String space, boolean toCommon, float[] matrix) {
    boolean common = space.equals(COMMON_SPACE);
    if (!common
        && (toCommon ? renderer.toCommon(space, matrix) : renderer.fromCommon(space, matrix))) {
      return true;
    }
    if (!common && point != ALL_POINTS) {
      int index = points.index(point);
      float time = points.time(point);
      if (toCommon
          ? renderer.toCommon(index, time, space, matrix)
          : renderer.fromCommon(index, time, space, matrix)) {
        return true;
      }
    }
    System.arraycopy(IDENTITY, 0, matrix, 0, IDENTITY.length);
    return common;
  }
}
