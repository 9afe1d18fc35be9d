package dev.chiaro.internal.batched.driver;

import static dev.chiaro.internal.batched.kernel.KernelMemory.MOST_LANES;
import static dev.chiaro.internal.batched.kernel.KernelMemory.PADDING;

import java.util.Arrays;

/**
 * The parts of a batch that are worked on. They are an int, with a bit for each <i>granule</i> of
 * 16 lanes, and a <i>run</i> is a row of set bits.
 */
final class BusyLanes {
  /** The bit of each lane's granule. */
  private static final int[] BITS = new int[MOST_LANES];

  static {
    for (int granule = 0; granule < Integer.SIZE; granule++) {
      Arrays.fill(BITS, granule * PADDING, (granule + 1) * PADDING, 1 << granule);
    }
  }

  private BusyLanes() {}

  /** The one run that holds the first {@code count} lanes. */
  static int holding(int count) {
    return (int) ((1L << Math.ceilDiv(count, PADDING)) - 1);
  }

  static int lanes(int runs) {
    return Integer.bitCount(runs) * PADDING;
  }

  /** The first lane of the first run. */
  static int start(int runs) {
    return Integer.numberOfTrailingZeros(runs) * PADDING;
  }

  /** The lane after the first run. */
  static int end(int runs) {
    return start(runs + Integer.lowestOneBit(runs));
  }

  /** All but the first run. */
  static int rest(int runs) {
    return runs & (runs + Integer.lowestOneBit(runs));
  }

  /**
   * Joins runs with no more than {@code gap} granules between them, which is one below a power of
   * two.
   */
  static int joined(int runs, int gap) {
    long spread = Integer.toUnsignedLong(runs);
    for (int shift = 1; shift <= gap; shift *= 2) {
      spread |= spread << shift;
    }
    for (int shift = 1; shift <= gap; shift *= 2) {
      spread &= spread >>> shift;
    }
    return (int) spread;
  }

  /**
   * The granules in which a mask has lanes, and in the high half how many it has. C2 vectorises
   * this, and no pattern of lanes makes it mispredict a branch.
   */
  static long scan(int[] mask, int from, int to) {
    int granules = 0;
    int sum = 0;
    for (int lane = from; lane < to; lane++) {
      granules |= mask[lane] & BITS[lane];
      sum += mask[lane];
    }
    return (long) -sum << Integer.SIZE | Integer.toUnsignedLong(granules);
  }
}
