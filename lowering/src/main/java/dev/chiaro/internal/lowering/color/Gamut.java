package dev.chiaro.internal.lowering.color;

import dev.chiaro.internal.lowering.group.ColorSystem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The primaries of an RGB space.
 *
 * @param chromaticities the CIE x and y of red, green, blue and white
 */
public record Gamut(List<Float> chromaticities) {
  public static final Gamut REC709 = of(ColorSystem.REC709);

  /** From XYZ to the cone responses in which Bradford's method scales white. */
  private static final double[] CONES = {
    0.8951, 0.2664, -0.1614, -0.7502, 1.7135, 0.0367, 0.0389, -0.0685, 1.0296
  };

  /** The systems have the reference's D65, whose y is one digit off the standard's. */
  public static Gamut of(ColorSystem system) {
    List<Float> all = system.chromaticities();
    return all.getLast() == 0.3291f ? onD65(all.subList(0, 6)) : new Gamut(all);
  }

  static Gamut onD65(List<Float> primaries) {
    List<Float> all = new ArrayList<>(primaries);
    all.addAll(List.of(0.3127f, 0.329f));
    return new Gamut(List.copyOf(all));
  }

  /** The rows of the matrix that takes linear colour to another gamut; null if it is the same. */
  public double @Nullable [] matrixTo(Gamut other) {
    return chromaticities.equals(other.chromaticities)
        ? null
        : product(inverse(other.toCones()), toCones());
  }

  /** Takes RGB to cone responses that are 1 for the gamut's own white. */
  private double[] toCones() {
    double[] primaries = new double[9];
    double[] white = new double[9];
    for (int i = 0; i < 3; i++) {
      setColumn(primaries, i, chromaticities.get(2 * i), chromaticities.get(2 * i + 1));
      setColumn(white, i, chromaticities.get(6), chromaticities.get(7));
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
