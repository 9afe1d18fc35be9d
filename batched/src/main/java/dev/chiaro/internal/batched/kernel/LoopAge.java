package dev.chiaro.internal.batched.kernel;

/**
 * Says how long the calls of one plain loop should be. A loop is slow until C2 has compiled it, and
 * HotSpot first compiles one with few long calls from its middle, and then once more for calls.
 * With many short calls it goes to C2 sooner, and just once.
 */
final class LoopAge {
  /** Enough turns that C2 still finds it worth unrolling the loop into vectors. */
  static final int SHORT_CALL = 32;

  /** By then the loop is in C2's queue, even if that is long. */
  private static final int GROWN_LANES = 1 << 18;

  /** Counted without a lock: a lost update only adds a short call. */
  private int lanesRun;

  /** Counts lanes that are about to run, and tells whether to run them in short calls. */
  boolean isYoungAfter(int lanes) {
    if (lanesRun > GROWN_LANES) {
      return false;
    }
    lanesRun += lanes;
    return true;
  }
}
