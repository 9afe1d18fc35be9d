package dev.chiaro;

import dev.chiaro.internal.runtime.image.ImageStore;

/** What a system's image cache had done by the moment that this was asked for. */
public final class ImageStatistics {
  private final ImageStore.Usage usage;

  ImageStatistics(ImageStore.Usage usage) {
    this.usage = usage;
  }

  /** How many files it has opened. */
  public int files() {
    return usage.files();
  }

  /** How many tiles of 64 x 64 texels it has decoded from them, counting repeats. */
  public long tilesRead() {
    return usage.tilesRead();
  }

  /**
   * How often it was asked for texels. Machine code asks only for those that its thread has no copy
   * of, and a GPU never.
   */
  public long requests() {
    return usage.requests();
  }

  /** The share of the requests whose tile was in memory, from 0 to 1. */
  public double hitRate() {
    return usage.requests() == 0 ? 1 : Math.max(0, 1 - (double) usage.misses() / usage.requests());
  }

  /** The most bytes that its tiles have taken at once. */
  public long peakBytes() {
    return usage.peakBytes();
  }
}
