package dev.chiaro.internal.texture.file;

import dev.chiaro.internal.runtime.image.ImageLayout;
import java.io.IOException;
import java.util.List;

/**
 * A file whose header has been read. It holds nothing open, and is for one thread at a time. A
 * <em>plane</em> is a MIP level or a volume's slice, and areas count from its first texel.
 */
public interface ImageFile {
  /** Decoded texels, which last only for the call that is given them. */
  @FunctionalInterface
  interface Pixels {
    /** Copies an area, row by row and with its channels interleaved. */
    void read(PixelArea area, float[] samples);

    /** Copies the same as bytes from 0 to 255 if the file has them so, and tells whether it has. */
    default boolean readBytes(PixelArea area, byte[] samples) {
      return false;
    }
  }

  /** Takes what was decoded. */
  @FunctionalInterface
  interface Sink {
    void accept(int plane, PixelArea area, Pixels pixels);
  }

  /** The name that {@code gettextureinfo} gives for {@code "fileformat"}. */
  String format();

  List<Subimage> subimages();

  /** The least that can be decoded to get an area: by default, all of the plane. */
  default PixelArea unit(int subimage, int plane, PixelArea wanted) {
    ImageLayout.Pyramid pyramid = subimages().get(subimage).pyramid();
    return PixelArea.of(pyramid.width(plane), pyramid.height(plane));
  }

  /** Decodes a {@link #unit}, and perhaps parts of other planes along with it. */
  void decode(int subimage, int plane, PixelArea unit, Sink sink) throws IOException;
}
