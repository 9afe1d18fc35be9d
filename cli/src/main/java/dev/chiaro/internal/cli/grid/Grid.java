package dev.chiaro.internal.cli.grid;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The points to shade: a patch in the plane z = 1, with P = (u, v, 1). They are numbered row by
 * row.
 *
 * @param firstRow the top of the band that is shaded; its points keep their numbers and places
 */
public record Grid(Axis u, Axis v, Patch patch, int firstRow, int rows) {
  public static final int MAX_POINTS = 1 << 30;

  /** What {@code I} and the derivatives of {@code P} hold. */
  public enum Patch {
    /** The {@link SquareScene}: {@code I} points at it, and the derivatives span a pixel. */
    SQUARE,
    /**
     * As in the reference's {@code testshade}: {@code I} is zero, and the derivatives ignore
     * centring.
     */
    TEST,
    /** The same with derivatives that change from point to point, to exercise wide code. */
    VARYING_TEST
  }

  /**
   * The values of u along a row, or of v down a column.
   *
   * @param centered whether points lie at the centres of pixels, rather than from edge to edge
   * @param vary whether the derivatives change from point to point, to exercise wide code
   */
  public record Axis(int count, boolean centered, float scale, float offset, boolean vary) {
    public float at(int index) {
      if (centered) {
        return scale * (index + 0.5f) / count + offset;
      }
      return scale * (count == 1 ? 0.5f : (float) index / (count - 1)) + offset;
    }

    /** The derivative along this axis. */
    float step() {
      return centered ? scale / count : edgeStep();
    }

    /** The step from edge to edge, which the derivatives of a test's P hold even at centres. */
    float edgeStep() {
      return scale / Math.max(1, count - 1);
    }

    /** The derivative in x at a point where the coordinate is {@code value}. */
    float dx(float value, boolean horizontal) {
      return vary ? 1 - value : horizontal ? step() : 0;
    }

    float dy(float value, boolean horizontal) {
      return vary ? value : horizontal ? 0 : step();
    }
  }

  public Grid {
    if (u.count < 1 || v.count < 1 || (long) u.count * v.count > MAX_POINTS) {
      throw new DiagnosticException(
          "cannot shade "
              + u.count
              + " x "
              + v.count
              + " points: each side needs at least 1, and the limit is "
              + MAX_POINTS
              + " in all");
    }
  }

  /** A grid of which all rows are shaded. */
  public Grid(Axis u, Axis v, Patch patch) {
    this(u, v, patch, 0, v.count);
  }

  /** The same grid, of which only these rows are shaded. */
  public Grid band(int first, int count) {
    return new Grid(u, v, patch, first, count);
  }

  /** The unit square, sampled at the centres of its pixels. */
  public static Grid ofPixels(int width, int height) {
    return new Grid(
        new Axis(width, true, 1, 0, false), new Axis(height, true, 1, 0, false), Patch.SQUARE);
  }

  /** The pixels of a {@code --size} such as {@code 640x480}. */
  public static Grid parse(String size) {
    Matcher sides = Pattern.compile("([0-9]{1,9})[xX]([0-9]{1,9})").matcher(size);
    if (!sides.matches()) {
      throw new DiagnosticException(
          "--size needs a width and a height such as 640x480, not '" + size + "'");
    }
    return ofPixels(Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2)));
  }

  public int width() {
    return u.count;
  }

  public int height() {
    return v.count;
  }

  /** The number of the band's first point. */
  public int firstPoint() {
    return u.count * firstRow;
  }

  /** How many points the band has. */
  public int points() {
    return u.count * rows;
  }
}
