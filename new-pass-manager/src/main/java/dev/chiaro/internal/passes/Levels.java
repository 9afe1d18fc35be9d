package dev.chiaro.internal.passes;

import org.jspecify.annotations.Nullable;

/** The default pipeline of each optimisation level. All levels give the same results. */
final class Levels {
  /**
   * What back ends need. Which derivatives are known to be zero can show in a result, so all that
   * comes before {@code differentiate} is the same at every level.
   */
  private static final String LOWER =
      // Merging compares whole layers, so it comes before they are inlined.
      "lower-sret,merge-layers,lower-once,"
          // Connections become values, so only those that need derivatives get them.
          + "mem2reg,differentiate,"
          // Explicit derivative rules leave many unused slopes behind.
          + "dead-layers";

  private static final String CLEAN_UP = "function(gvn,dce)";

  private Levels() {}

  /** The pipeline's text. Levels 10 to 13 are the reference's names for 0 to 3. */
  static @Nullable String text(int level) {
    return switch (level) {
      case 0, 10 -> LOWER;
      case 1, 11 -> LOWER + "," + CLEAN_UP;
      case 2, 12 -> full("inline", "unroll");
      case 3, 13 -> full("inline<size=80;growth=800>", "unroll<budget=1024>");
      default -> null;
    };
  }

  private static String full(String inline, String unroll) {
    return LOWER
        // Trimmed functions are smaller, so more of them are inlined.
        + ",propagate-returns,dead-args,"
        + inline
        // Unrolling needs constant bounds and few branches, and gives constant indices.
        + ",function(constprop,if-convert,"
        + unroll
        + ",mem2reg,"
        // Hoisted values can be numbered with those outside the loop.
        + "licm,gvn,load-forward),dead-layers";
  }
}
