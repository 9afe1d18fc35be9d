package dev.chiaro.internal.texture.write;

import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Makes the rows of the next MIP level as those of this one come. A texel is the mean of its area.
 */
final class RowHalver {
  private final int width;
  private final int height;
  private final int halfHeight;
  private final Consumer<Image> next;
  private final Image sums;
  private final Image narrowed;
  private int row;

  /** For a level that is as wide as {@code model}, and has its channels. */
  RowHalver(Image model, int height, Consumer<Image> next) {
    this.height = height;
    this.next = next;
    width = model.width();
    halfHeight = Math.max(1, height / 2);
    sums = model.blank(Math.max(1, width / 2), 1);
    narrowed = sums.blank(sums.width(), 1);
  }

  void add(Image rows, int y) {
    for (int channel = 0; channel < rows.channels(); channel++) {
      float[] from = rows.floatPlane(channel);
      float[] to = narrowed.floatPlane(channel);
      for (int x = 0; x < to.length; x++) {
        to[x] = 0;
        for (int fine = 2 * x; fine < Math.min(2 * x + 2 + width % 2, width); fine++) {
          to[x] += share(fine, width, x, to.length) * from[y * width + fine];
        }
      }
    }
    // Of an odd height, every second row lies in two of the next level's.
    for (int coarse = Math.max(0, row / 2 - 1);
        coarse <= Math.min(row / 2, halfHeight - 1);
        coarse++) {
      float share = share(row, height, coarse, halfHeight);
      if (share > 0) {
        gather(share, (row + 1L) * halfHeight >= (coarse + 1L) * height);
      }
    }
    row++;
  }

  private void gather(float share, boolean isLast) {
    for (int channel = 0; channel < sums.channels(); channel++) {
      float[] sum = sums.floatPlane(channel);
      float[] part = narrowed.floatPlane(channel);
      for (int x = 0; x < sum.length; x++) {
        sum[x] += share * part[x];
      }
    }
    if (isLast) {
      next.accept(sums);
      for (int channel = 0; channel < sums.channels(); channel++) {
        Arrays.fill(sums.floatPlane(channel), 0);
      }
    }
  }

  /** How much of a coarse texel a fine one covers, along an axis of these two sizes. */
  private static float share(long fine, int size, long coarse, int halfSize) {
    long overlap =
        Math.min((fine + 1) * halfSize, (coarse + 1) * size)
            - Math.max(fine * halfSize, coarse * size);
    return (float) overlap / size;
  }
}
