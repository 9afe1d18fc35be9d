package dev.chiaro.internal.runtime.image;

import java.nio.file.Path;
import java.util.List;

/**
 * How a shading system reads images.
 *
 * @param budget the bytes of texels that may stay in memory
 * @param makesLevels whether an image without MIP levels is given some
 * @param spreadsGrey whether a grey image reads as colour, rather than as one channel
 * @param searchPath where to look for a relative name that the current folder lacks
 */
public record ImageSettings(
    long budget, boolean makesLevels, boolean spreadsGrey, List<Path> searchPath) {
  public static final ImageSettings DEFAULT = new ImageSettings(1L << 30, true, false, List.of());

  public ImageSettings {
    searchPath = List.copyOf(searchPath);
  }
}
