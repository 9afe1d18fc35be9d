package dev.chiaro.internal.runtime.image;

import dev.chiaro.DataType;
import dev.chiaro.Value;
import dev.chiaro.internal.lowering.group.ColorSystem;
import org.jspecify.annotations.Nullable;

/** The images of a shading system. Any number of threads may use it at once. */
public interface ImageStore {
  /**
   * What a look-up asks for, but for the point.
   *
   * @param subimageName counts in place of {@code subimage}, unless it is empty
   * @param colorSpace what the file holds, or empty to leave its values as they are
   */
  record Request(
      String file, int subimage, String subimageName, String colorSpace, ColorSystem working) {
    /** The same of another file. */
    public Request of(String other) {
      return new Request(other, subimage, subimageName, colorSpace, working);
    }
  }

  /** One image, or the tiles of a UDIM set, whose own handle is at {@code ImageOps.ALL_TILES}. */
  @FunctionalInterface
  interface Tiles {
    ImageLayout at(int u, int v);
  }

  /** What is known of a file. */
  sealed interface Fact {
    record Known(Value value) implements Fact {}

    record Unknown() implements Fact {}

    record Unreadable(int image) implements Fact {}
  }

  /** What {@link dev.chiaro.ImageStatistics} tells. */
  record Usage(int files, long tilesRead, long requests, long misses, long peakBytes) {
    public static final Usage NONE = new Usage(0, 0, 0, 0, 0);
  }

  Tiles find(Request request);

  Usage usage();

  /** Answers {@code gettextureinfo}, for one tile or for {@code ImageOps.ALL_TILES}. */
  Fact info(String file, int u, int v, String name, DataType type);

  /** Forgets what a name stands for, or with none each name whose files have changed. */
  void invalidate(@Nullable String name);

  /** The service {@code IMAGE_TEXELS}, for one thread. */
  TexelSource texels();

  /** Why an image cannot be read; null if it can, or is a gap in a UDIM set. */
  @Nullable ImageFault fault(int image);
}
