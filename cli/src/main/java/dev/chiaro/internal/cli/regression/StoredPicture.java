package dev.chiaro.internal.cli.regression;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.texture.file.ImageFile;
import dev.chiaro.internal.texture.file.ImageFiles;
import dev.chiaro.internal.texture.file.PixelArea;
import dev.chiaro.internal.texture.file.Subimage;
import dev.chiaro.internal.texture.write.Encoding;
import dev.chiaro.internal.texture.write.Image;
import dev.chiaro.internal.texture.write.ImageFormat;
import dev.chiaro.internal.texture.write.SampleType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A picture's samples as its file holds them. A new picture is compared once it has been through
 * the same format, so that both have the same curve and rounding.
 */
record StoredPicture(Image image, SampleType type) {
  private static final int MOST_PIXELS = 1 << 26;

  /**
   * How a picture differs from the stored one.
   *
   * @param marked the stored picture in dim grey, with the pixels that differ in red
   */
  record Difference(String description, @Nullable Image marked) {}

  /**
   * Reads a whole file.
   *
   * @throws DiagnosticException if it is missing or damaged
   */
  static StoredPicture read(Path path) {
    try {
      ImageFile file = ImageFiles.open(path);
      Subimage header = file.subimages().getFirst();
      PixelArea whole = PixelArea.of(header.data().width(), header.data().height());
      if (whole.size() > MOST_PIXELS) {
        throw new IOException("it passes the limit of " + MOST_PIXELS + " pixels");
      }
      Image image = Image.ofFloats(whole.width(), whole.height(), header.channels());
      ImageFiles.decode(
          file,
          0,
          0,
          file.unit(0, 0, whole),
          (plane, area, pixels) -> {
            if (plane == 0) {
              copy(area, pixels, image);
            }
          });
      return new StoredPicture(image, SampleType.valueOf(header.format().name()));
    } catch (IOException e) {
      throw new DiagnosticException("cannot read \"" + path + "\": " + e.getMessage());
    }
  }

  private static void copy(PixelArea area, ImageFile.Pixels pixels, Image image) {
    int width = Math.min(area.right(), image.width()) - area.x();
    float[] row = new float[width * image.channels()];
    for (int y = area.y(); y < Math.min(area.bottom(), image.height()); y++) {
      pixels.read(new PixelArea(area.x(), y, width, 1), row);
      for (int i = 0; i < row.length; i++) {
        int x = area.x() + i / image.channels();
        image.floatPlane(i % image.channels())[y * image.width() + x] = row[i];
      }
    }
  }

  /** Empty if a new picture of the same size agrees with this one. */
  Optional<Difference> compare(
      Image linear, ImageFormat format, Encoding encoding, Tolerance tolerance) {
    if (linear.channels() != image.channels()) {
      String counts = "expected " + image.channels() + " channels, but got " + linear.channels();
      return Optional.of(new Difference(counts, null));
    }
    Image found = throughFile(linear, format, encoding);
    Tolerance allowed = new Tolerance(Math.max(tolerance.limit(), roundingStep(tolerance)));
    Image marked = Image.ofFloats(image.width(), image.height(), 3);
    int pixels = image.width() * image.height();
    int count = 0;
    int worst = 0;
    float worstError = -1;
    for (int pixel = 0; pixel < pixels; pixel++) {
      float error = -1;
      for (int channel = 0; channel < image.channels(); channel++) {
        float was = image.floatPlane(channel)[pixel];
        float is = found.floatPlane(channel)[pixel];
        if (!allowed.allows(was, is)) {
          float distance = Math.abs(was - is);
          error = Math.max(error, Float.isNaN(distance) ? Float.POSITIVE_INFINITY : distance);
        }
      }
      mark(marked, pixel, error);
      count += error >= 0 ? 1 : 0;
      worst = error > worstError ? pixel : worst;
      worstError = Math.max(worstError, error);
    }
    String description =
        "%s of %s pixels differ, most at %s,%s by %s"
            .formatted(count, pixels, worst % image.width(), worst / image.width(), worstError);
    return count == 0 ? Optional.empty() : Optional.of(new Difference(description, marked));
  }

  /** The least change may round the other way, so any tolerance allows one step of the samples. */
  private float roundingStep(Tolerance tolerance) {
    float step =
        switch (type) {
          case UINT8 -> 1f / 0xff;
          case UINT16 -> 1f / 0xffff;
          case HALF -> 0x1p-10f;
          case FLOAT, INT32 -> 0;
        };
    return tolerance.limit() > 0 ? 1.5f * step : 0;
  }

  /** {@code error} is negative where the pictures agree. */
  private void mark(Image marked, int pixel, float error) {
    float value = image.floatPlane(0)[pixel];
    float grey = value > 0 ? 0.1f * Math.min(value, 1) : 0;
    marked.floatPlane(0)[pixel] = error < 0 ? grey : Math.min(1, 0.25f + 4 * error);
    marked.floatPlane(1)[pixel] = error < 0 ? grey : 0;
    marked.floatPlane(2)[pixel] = error < 0 ? grey : 0;
  }

  private Image throughFile(Image linear, ImageFormat format, Encoding encoding) {
    try {
      Path file = Files.createTempFile("chiaro-", ".picture");
      try {
        format.write(linear, type, encoding, file);
        return read(file).image;
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new DiagnosticException("cannot use a temporary file: " + e.getMessage());
    }
  }
}
