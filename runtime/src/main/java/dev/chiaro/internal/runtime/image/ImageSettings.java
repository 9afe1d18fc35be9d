package dev.chiaro.internal.runtime.image;

import dev.chiaro.FileListener;
import dev.chiaro.internal.lowering.color.ColorConfig;
import dev.chiaro.internal.runtime.FileAccess;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a shading system reads images.
 *
 * @param budget the bytes of texels that may stay in memory
 * @param spillBudget the bytes of evicted texels that may lie in a temporary file
 * @param makesLevels whether an image without MIP levels is given some
 * @param spreadsGrey whether a grey image reads as colour, rather than as one channel
 * @param flipsT whether t runs from the bottom of an image up
 * @param searchPath where to look for a relative name that the current folder lacks
 * @param colorConfig is asked first for the name of a colour space
 * @param listener hears of each name
 */
public record ImageSettings(
    long budget,
    long spillBudget,
    boolean makesLevels,
    boolean spreadsGrey,
    boolean flipsT,
    List<Path> searchPath,
    @Nullable ColorConfig colorConfig,
    FileListener listener) {
  public static final ImageSettings DEFAULT = new ImageSettings(1L << 30, true, false, List.of());

  public ImageSettings {
    searchPath = List.copyOf(searchPath);
  }

  /** Settings with the usual spill file, and no listener. */
  public ImageSettings(
      long budget, boolean makesLevels, boolean spreadsGrey, List<Path> searchPath) {
    this(
        budget,
        spillFor(budget),
        makesLevels,
        spreadsGrey,
        false,
        searchPath,
        null,
        FileAccess.DEFAULT.listener());
  }

  /**
   * The usual bound of the spill file. Even with a small budget it holds an 8K PNG with its levels,
   * which would otherwise be decoded whole for each tile that was lost.
   */
  public static long spillFor(long budget) {
    return (long) Math.max(4.0 * budget, 512 << 20);
  }
}
