package dev.chiaro.internal.runtime;

import dev.chiaro.Tier;

/** An executable that reports the tier at which it runs just now. Any other counts as bytecode. */
public interface Tiered {
  /**
   * How code runs at one moment.
   *
   * @param vectorBits the width of the vectors in generated kernels, or 0 where there can be none
   * @param kernels how many different kernels it has, of which {@code fusedKernels} are generated
   */
  record Reached(Tier tier, int vectorBits, int kernels, int fusedKernels) {
    public static Reached of(Tier tier) {
      return new Reached(tier, 0, 0, 0);
    }
  }

  Reached reached();
}
