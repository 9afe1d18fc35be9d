package dev.chiaro.internal.renderer.math;

/** Picks among items in proportion to their weights. */
public final class WeightedChoice {
  /** The chance of picking an item before each; the last is 1. */
  private final float[] before;

  /** The item at each of some even steps of u, from which a search is short. */
  private final int[] guide;

  private final double total;

  /** If all weights are zero, all items are as likely. */
  public WeightedChoice(float[] weights) {
    double sum = 0;
    for (float weight : weights) {
      sum += weight;
    }
    total = sum;
    before = new float[weights.length + 1];
    sum = 0;
    for (int i = 0; i < weights.length; i++) {
      sum += weights[i];
      before[i + 1] = (float) (total > 0 ? sum / total : (i + 1.0) / weights.length);
    }
    // A power of two, so that a product with it is exact.
    guide = new int[Integer.highestOneBit(weights.length / 4 + 1)];
    for (int step = 0; step < guide.length && weights.length > 0; step++) {
      guide[step] = search(guide[Math.max(step - 1, 0)], (float) step / guide.length);
    }
  }

  public double total() {
    return total;
  }

  /** The item for a number that is at least 0 and below 1. Its chance is not zero. */
  public int pick(float u) {
    return search(guide[(int) (u * guide.length)], u);
  }

  private int search(int from, float u) {
    int item = from;
    while (before[item + 1] <= u) {
      item++;
    }
    return item;
  }

  public float chance(int item) {
    return before[item + 1] - before[item];
  }

  /** A new uniform number, from where {@code u} lies in the share of the item that it picked. */
  public float reuse(int item, float u) {
    return Math.min((u - before[item]) / chance(item), Scalars.BELOW_ONE);
  }
}
