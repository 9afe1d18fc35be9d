package dev.chiaro.internal.cli.regression;

/** How far a float may lie from the stored one: this much, or this share of one that is above 1. */
public record Tolerance(float limit) {
  /** A NaN matches only a NaN, and an infinity only itself. */
  boolean allows(float stored, float found) {
    if (!Float.isFinite(stored) || !Float.isFinite(found)) {
      return Float.compare(stored, found) == 0;
    }
    return Math.abs((double) stored - found) <= limit * Math.max(1.0, Math.abs(stored));
  }
}
