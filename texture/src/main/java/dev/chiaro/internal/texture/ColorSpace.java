package dev.chiaro.internal.texture;

import dev.chiaro.internal.lowering.group.ColorSystem;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the option {@code "colorspace"} says that a file holds.
 *
 * @param gamut the x and y of red, green, blue and white, or none for the working space's
 */
record ColorSpace(Curve curve, List<Float> gamut) {
  private static final List<Float> REC709 = ColorSystem.REC709.chromaticities();
  private static final List<Float> ADOBE = ColorSystem.ADOBE_RGB.chromaticities();
  private static final List<Float> AP1 = ColorSystem.ACES_CG.chromaticities();
  private static final List<Float> P3 = onD65(0.68f, 0.32f, 0.265f, 0.69f, 0.15f, 0.06f);
  private static final List<Float> REC2020 = onD65(0.708f, 0.292f, 0.17f, 0.797f, 0.131f, 0.046f);

  /** From XYZ to the cone responses in which Bradford's method scales white. */
  private static final double[] CONES = {
    0.8951, 0.2664, -0.1614, -0.7502, 1.7135, 0.0367, 0.0389, -0.0685, 1.0296
  };

  /** How a stored value maps to light. */
  enum Curve {
    LINEAR(1),
    SRGB(2.4),
    GAMMA_18(1.8),
    GAMMA_22(2.2),
    GAMMA_24(2.4),
    ADOBE(563 / 256.0);

    private final double power;

    Curve(double power) {
      this.power = power;
    }

    double decode(double value) {
      if (this == SRGB) {
        return value <= 0.04045 ? value / 12.92 : StrictMath.pow((value + 0.055) / 1.055, power);
      }
      return this == LINEAR || value <= 0 ? value : StrictMath.pow(value, power);
    }
  }

  private static List<Float> onD65(Float... primaries) {
    return Stream.concat(Stream.of(primaries), REC709.stream().skip(6)).toList();
  }

  /** The space with a name, whose case, spaces and punctuation do not count; or null. */
  static @Nullable ColorSpace named(String name) {
    String word = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    return switch (word.replaceFirst("(scene|texture|tx)$", "")) {
      case "", "raw", "data", "none", "noncolor", "linear", "scenelinear" ->
          new ColorSpace(Curve.LINEAR, List.of());
      case "srgb", "srgbrec709", "srgbencodedrec709srgb" -> new ColorSpace(Curve.SRGB, REC709);
      case "rec709", "linrec709", "linsrgb", "linearrec709", "linearsrgb", "linearrec709srgb" ->
          new ColorSpace(Curve.LINEAR, REC709);
      case "g18rec709", "gamma18" -> new ColorSpace(Curve.GAMMA_18, REC709);
      case "g22rec709", "gamma22" -> new ColorSpace(Curve.GAMMA_22, REC709);
      case "g24rec709", "gamma24", "rec709display" -> new ColorSpace(Curve.GAMMA_24, REC709);
      case "acescg", "linap1" -> new ColorSpace(Curve.LINEAR, AP1);
      case "srgbap1" -> new ColorSpace(Curve.SRGB, AP1);
      case "g22ap1" -> new ColorSpace(Curve.GAMMA_22, AP1);
      case "aces20651", "linap0" ->
          new ColorSpace(Curve.LINEAR, ColorSystem.ACES2065_1.chromaticities());
      case "adobergb", "g22adobergb" -> new ColorSpace(Curve.ADOBE, ADOBE);
      case "linadobergb" -> new ColorSpace(Curve.LINEAR, ADOBE);
      case "displayp3", "srgbdisplayp3", "srgbp3d65" -> new ColorSpace(Curve.SRGB, P3);
      case "lindisplayp3", "linp3d65", "linearp3d65" -> new ColorSpace(Curve.LINEAR, P3);
      case "linrec2020", "linearrec2020" -> new ColorSpace(Curve.LINEAR, REC2020);
      default -> null;
    };
  }

  /** The rows of the matrix that takes linear colour to a working space; null if it is there. */
  double @Nullable [] matrixTo(ColorSystem working) {
    if (gamut.isEmpty() || gamut.equals(working.chromaticities())) {
      return null;
    }
    return product(inverse(toCones(working.chromaticities())), toCones(gamut));
  }

  /** Takes RGB to cone responses that are 1 for the gamut's own white. */
  private static double[] toCones(List<Float> gamut) {
    double[] primaries = new double[9];
    double[] white = new double[9];
    for (int i = 0; i < 3; i++) {
      setColumn(primaries, i, gamut.get(2 * i), gamut.get(2 * i + 1));
      setColumn(white, i, gamut.get(6), gamut.get(7));
    }
    double[] amounts = product(inverse(primaries), white);
    double[] whiteCones = product(CONES, white);
    double[] cones = product(CONES, primaries);
    for (int i = 0; i < 9; i++) {
      cones[i] *= amounts[3 * (i % 3)] / whiteCones[i];
    }
    return cones;
  }

  private static void setColumn(double[] matrix, int column, double x, double y) {
    matrix[column] = x;
    matrix[3 + column] = y;
    matrix[6 + column] = 1 - x - y;
  }

  private static double[] product(double[] a, double[] b) {
    double[] product = new double[9];
    for (int i = 0; i < 9; i++) {
      for (int k = 0; k < 3; k++) {
        product[i] += a[i / 3 * 3 + k] * b[3 * k + i % 3];
      }
    }
    return product;
  }

  private static double[] inverse(double[] m) {
    double[] adjugate = new double[9];
    for (int i = 0; i < 9; i++) {
      int row = (i + 1) % 3;
      int nextRow = (i + 2) % 3;
      int column = (i / 3 + 1) % 3;
      int nextColumn = (i / 3 + 2) % 3;
      adjugate[i] =
          m[3 * row + column] * m[3 * nextRow + nextColumn]
              - m[3 * row + nextColumn] * m[3 * nextRow + column];
    }
    double determinant = m[0] * adjugate[0] + m[1] * adjugate[3] + m[2] * adjugate[6];
    return Arrays.stream(adjugate).map(cell -> cell / determinant).toArray();
  }
}
