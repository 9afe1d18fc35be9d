package dev.chiaro.internal.texture.file;

import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadataNode;

/** A PNG file. A palette becomes colour, and a transparent entry or colour becomes alpha. */
final class PngFile extends PlainFile {

  /** The power by which the file's values map to light, where it states one that is not sRGB. */
  private final double gamma;

  PngFile(Path path) throws IOException {
    Subimage image;
    try (ReopeningStream stream = new ReopeningStream(path)) {
      ImageReader reader = reader(stream);
      IIOMetadataNode chunks = chunks(reader, stream);
      String type = field(chunks, "IHDR", "colorType");
      boolean hasAlpha = type.endsWith("Alpha") || has(chunks, "tRNS");
      image =
          Subimage.plain(
              reader.getWidth(0),
              reader.getHeight(0),
              (type.startsWith("Gray") ? 1 : 3) + (hasAlpha ? 1 : 0),
              field(chunks, "IHDR", "bitDepth").equals("16")
                  ? SampleFormat.UINT16
                  : SampleFormat.UINT8);
      int stated = has(chunks, "gAMA") ? Integer.parseInt(field(chunks, "gAMA", "value")) : 0;
      gamma = stated > 0 && !has(chunks, "sRGB") ? Math.round(1e7 / stated) / 100.0 : 1;
    }
    super(path, "png", image);
  }

  private static ImageReader reader(ReopeningStream stream) {
    ImageReader reader = ImageIO.getImageReadersByFormatName("png").next();
    reader.setInput(stream);
    return reader;
  }

  private static IIOMetadataNode chunks(ImageReader reader, ReopeningStream stream)
      throws IOException {
    try {
      return (IIOMetadataNode) reader.getImageMetadata(0).getAsTree("javax_imageio_png_1.0");
    } catch (IOException e) {
      throw stream.read() < 0 ? new IOException(ImageFiles.TRUNCATED) : e;
    }
  }

  private static boolean has(IIOMetadataNode chunks, String chunk) {
    return chunks.getElementsByTagName(chunk).getLength() > 0;
  }

  private static String field(IIOMetadataNode chunks, String chunk, String name) {
    return ((IIOMetadataNode) chunks.getElementsByTagName(chunk).item(0)).getAttribute(name);
  }

  @Override
  public void decode(int subimage, int plane, PixelArea unit, Sink sink) throws IOException {
    BufferedImage picture;
    try (ReopeningStream stream = new ReopeningStream(path)) {
      picture = reader(stream).read(0);
    }
    Pixels pixels =
        picture.getColorModel() instanceof IndexColorModel model
            ? RasterPixels.indexed(picture.getRaster(), unit, model, image)
            : RasterPixels.of(picture.getRaster(), unit, white());
    sink.accept(
        0,
        unit,
        image.alpha() < 0 ? pixels : RasterPixels.associated(pixels, image, this::associate));
  }

  private int white() {
    return image.format() == SampleFormat.UINT16 ? 0xffff : 0xff;
  }

  /** Rounds down, as OpenImageIO does for this format. */
  private double associate(double color, double alpha) {
    double level = Math.rint(color * white());
    double product =
        gamma == 1
            ? level * Math.rint(alpha * white()) / white()
            : level * StrictMath.pow(alpha, gamma);
    return Math.floor(product) / white();
  }
}
