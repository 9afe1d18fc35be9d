package dev.chiaro.internal.texture.file;

import java.awt.color.ColorSpace;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;

/** A JPEG file, grey or colour. An embedded profile is not applied. */
final class JpegFile extends PlainFile {

  JpegFile(Path path) throws IOException {
    Subimage image;
    ImageReader reader = ImageIO.getImageReadersByFormatName("jpeg").next();
    try (ReopeningStream stream = new ReopeningStream(path)) {
      reader.setInput(stream, true, true);
      int channels = reader.getImageTypes(0).next().getNumBands() == 1 ? 1 : 3;
      image = Subimage.plain(reader.getWidth(0), reader.getHeight(0), channels, SampleFormat.UINT8);
    } finally {
      reader.dispose();
    }
    super(path, "jpeg", image);
  }

  @Override
  public void decode(int subimage, int plane, PixelArea unit, Sink sink) throws IOException {
    List<String> warnings = new ArrayList<>();
    Raster raster;
    ImageReader reader = ImageIO.getImageReadersByFormatName("jpeg").next();
    try (ReopeningStream stream = new ReopeningStream(path)) {
      reader.setInput(stream, true, true);
      reader.addIIOReadWarningListener((_, warning) -> warnings.add(warning));
      ImageReadParam wish = reader.getDefaultReadParam();
      wish.setDestinationType(unconverted(reader.getImageTypes(0)));
      raster = reader.read(0, wish).getRaster();
    } finally {
      reader.dispose();
    }
    // The decoder only warns of a file that ends early, and makes the rest grey.
    if (warnings.stream().anyMatch(text -> text.contains("premature end"))) {
      throw new IOException(ImageFiles.TRUNCATED);
    }
    Pixels pixels = RasterPixels.of(raster, unit, 0xff);
    sink.accept(0, unit, raster.getNumBands() == 4 ? RasterPixels.fromInks(pixels, 4) : pixels);
  }

  /** The type in the space of the file's own profile if there is one, and else the usual type. */
  private static ImageTypeSpecifier unconverted(Iterator<ImageTypeSpecifier> types) {
    ImageTypeSpecifier chosen = types.next();
    while (types.hasNext()) {
      ImageTypeSpecifier type = types.next();
      ColorSpace space = type.getColorModel().getColorSpace();
      if (chosen.getNumBands() == 3
          && space.getType() == ColorSpace.TYPE_RGB
          && !space.isCS_sRGB()) {
        chosen = type;
      }
    }
    return chosen;
  }
}
