package dev.chiaro.internal.lowering.color;

import org.jspecify.annotations.Nullable;

/** What the name of a colour space stands for. */
public sealed interface ColorSpace {
  /**
   * One that Chiaro knows by itself.
   *
   * @param gamut null for that of the working space, whichever it is
   */
  record Standard(Curve curve, @Nullable Gamut gamut) implements ColorSpace {
    /**
     * The rows of the matrix from its linear colour to the working space; null if none is needed.
     */
    public double @Nullable [] matrixTo(Gamut working) {
      return gamut == null ? null : gamut.matrixTo(working);
    }

    public double @Nullable [] matrixFrom(Gamut working) {
      return gamut == null ? null : working.matrixTo(gamut);
    }
  }

  /** One of an OpenColorIO config, by the name that the config itself gives it. */
  record Configured(ColorConfig config, String name) implements ColorSpace {}
}
