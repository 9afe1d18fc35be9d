package dev.chiaro.internal.runtime.service;

/** Inverts a matrix, for a renderer that knows a space one way. */
public final class MatrixInverse {
  private MatrixInverse() {}

  /** Replaces sixteen floats by their inverse, or as in OSL by the identity if they have none. */
  public static void invert(float[] m) {
    double[] cofactors = new double[16];
    double determinant = 0;
    for (int cell = 0; cell < 16; cell++) {
      cofactors[cell] = (cell / 4 + cell % 4) % 2 == 0 ? minor(m, cell) : -minor(m, cell);
      determinant += cell < 4 ? m[cell] * cofactors[cell] : 0;
    }
    for (int cell = 0; cell < 16; cell++) {
      double transposed = cofactors[cell % 4 * 4 + cell / 4];
      m[cell] = determinant != 0 ? (float) (transposed / determinant + 0.0) : cell % 5 == 0 ? 1 : 0;
    }
  }

  /** The determinant of what is left without a cell's row and column. */
  static double minor(float[] m, int cell) {
    double sum = 0;
    for (int i = 0; i < 3; i++) {
      int j = (i + 1) % 3;
      int k = (i + 2) % 3;
      sum +=
          at(m, cell, 0, i)
              * (at(m, cell, 1, j) * at(m, cell, 2, k) - at(m, cell, 1, k) * at(m, cell, 2, j));
    }
    return sum;
  }

  private static double at(float[] m, int without, int row, int column) {
    return m[
        4 * (row < without / 4 ? row : row + 1) + (column < without % 4 ? column : column + 1)];
  }
}
