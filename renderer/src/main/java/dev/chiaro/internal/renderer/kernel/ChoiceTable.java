package dev.chiaro.internal.renderer.kernel;

import dev.chiaro.internal.runtime.kernel.WordBlock;

/**
 * A table by which a kernel picks among items in proportion to their weights: the chance of picking
 * an item before each, and then the item at even steps of chance, from which a search is short.
 */
public final class ChoiceTable {
  private ChoiceTable() {}

  public static int words(int items) {
    return 2 * items + 1;
  }

  /** Returns the sum of the weights. If that is zero, all items are as likely. */
  public static double write(WordBlock block, int at, float[] weights) {
    int count = weights.length;
    double total = 0;
    for (float weight : weights) {
      total += weight;
    }
    float[] before = new float[count + 1];
    int[] guide = new int[count];
    double sum = 0;
    int step = 0;
    for (int item = 0; item < count; item++) {
      sum += weights[item];
      before[item + 1] = (float) (total > 0 ? sum / total : (item + 1.0) / count);
      while (step < count && step < (double) before[item + 1] * count) {
        guide[step++] = item;
      }
    }
    block.put(at, before, count + 1);
    block.put(at + count + 1, guide, count);
    return total;
  }
}
