package dev.chiaro.internal.texture.file;

import com.twelvemonkeys.imageio.plugins.webp.WebPImageReaderSpi;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;

/** A BMP or WebP file, which an ImageIO reader decodes whole. */
final class BitmapFile extends PlainFile {
  @FunctionalInterface
  private interface Readers {
    ImageReader get() throws IOException;
  }

  private final Readers readers;

  private BitmapFile(Path path, String format, Readers readers) throws IOException {
    Subimage image;

    this.readers = readers;
    ImageReader reader = readers.get();
    try (ReopeningStream stream = new ReopeningStream(path)) {
      reader.setInput(stream);
      ColorModel model = reader.getImageTypes(0).next().getColorModel();
      int channels = (isGrey(model) ? 1 : 3) + (model.hasAlpha() ? 1 : 0);
      image = Subimage.plain(reader.getWidth(0), reader.getHeight(0), channels, SampleFormat.UINT8);
    } finally {
      reader.dispose();
    }
    super(path, format, image);
  }

  static ImageFile bmp(Path path) throws IOException {
    return new BitmapFile(path, "bmp", () -> ImageIO.getImageReadersByFormatName("bmp").next());
  }

  static ImageFile webp(Path path) throws IOException {
    return new BitmapFile(path, "webp", () -> new WebPImageReaderSpi().createReaderInstance(null));
  }

  private static boolean isGrey(ColorModel model) {
    return model instanceof IndexColorModel palette
        ? palette.getPixelSize() == Byte.SIZE
            && IntStream.range(0, palette.getMapSize())
                .allMatch(
                    i ->
                        palette.getRed(i) == palette.getGreen(i)
                            && palette.getRed(i) == palette.getBlue(i))
        : model.getNumColorComponents() == 1;
  }

  @Override
  public void decode(int subimage, int plane, PixelArea unit, Sink sink) throws IOException {
    ImageReader reader = readers.get();
    BufferedImage picture;
    try (ReopeningStream stream = new ReopeningStream(path)) {
      reader.setInput(stream);
      picture = reader.read(0);
    } finally {
      reader.dispose();
    }
    ColorModel model = picture.getColorModel();
    Pixels pixels =
        model instanceof IndexColorModel palette
            ? RasterPixels.indexed(picture.getRaster(), unit, palette, image)
            : bands(picture.getRaster(), model);
    sink.accept(
        0,
        unit,
        model.isAlphaPremultiplied() ? pixels : RasterPixels.associatedIfSeen(pixels, image));
  }

  /** Each band has its own number of bits. */
  private Pixels bands(Raster raster, ColorModel model) {
    int channels = image.channels();
    return (area, samples) -> {
      int[] band = new int[(int) area.size()];
      for (int channel = 0; channel < channels; channel++) {
        raster.getSamples(area.x(), area.y(), area.width(), area.height(), channel, band);
        float white = (float) ((1L << model.getComponentSize(channel)) - 1);
        for (int i = 0; i < band.length; i++) {
          samples[i * channels + channel] = (float) band[i] / white;
        }
      }
    };
  }
}
