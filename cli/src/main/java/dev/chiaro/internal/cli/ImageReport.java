package dev.chiaro.internal.cli;

import dev.chiaro.ImageStatistics;
import dev.chiaro.ShadingSystem;
import java.util.Locale;

/** The figures of a system's image cache, for people to read. */
public final class ImageReport {
  private ImageReport() {}

  /** The lines of {@code --runstats} on the cache; none if it opened no file. */
  public static String of(ShadingSystem system) {
    ImageStatistics cache = system.imageStatistics();
    if (cache.files() == 0) {
      return "";
    }
    return String.format(
        Locale.ROOT,
        """
        Image cache:
          Files       : %d
          Tiles read  : %d
          Hit rate    : %.2f%% of %d requests
          Peak memory : %.1f MB
        """,
        cache.files(),
        cache.tilesRead(),
        100 * cache.hitRate(),
        cache.requests(),
        cache.peakBytes() / (double) (1 << 20));
  }
}
