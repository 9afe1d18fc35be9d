package dev.chiaro.internal.texture.write;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.runtime.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;

/** A kind of image file. TIFF and OpenEXR hold linear values; PNG and JPEG hold sRGB. */
public enum ImageFormat {
  TIFF,
  EXR,
  PNG,
  JPEG;

  private static final int LONGEST_JPEG_SIDE = 65_500;

  /**
   * Returns the format that a file's name asks for.
   *
   * @throws DiagnosticException if there is none
   */
  public static ImageFormat of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "tif", "tiff" -> TIFF;
      case "exr" -> EXR;
      case "png" -> PNG;
      case "jpg", "jpeg" -> JPEG;
      default ->
          throw new DiagnosticException(
              "cannot write \"" + file + "\": the name must end in .png, .tif, .exr or .jpg");
    };
  }

  /** Refuses a picture that the format would drop channels of, or has no room for. */
  public void requireRoom(int width, int height, int channels, SampleType type, Path file) {
    String limit =
        switch (this) {
          case EXR -> "";
          case TIFF -> TiffWriter.fits(width, height, channels, type) ? "" : TiffWriter.LIMIT;
          case PNG -> channels <= 4 ? "" : "a PNG file holds at most 4 channels, not " + channels;
          case JPEG ->
              channels != 1 && channels != 3
                  ? "a JPEG file holds 1 or 3 channels, not " + channels
                  : Math.max(width, height) <= LONGEST_JPEG_SIDE
                      ? ""
                      : "a JPEG file holds at most " + LONGEST_JPEG_SIDE + " pixels on a side";
        };
    if (!limit.isEmpty()) {
      throw new DiagnosticException("cannot write \"" + file + "\": " + limit + "; use .exr");
    }
  }

  /** Writes the file whole or not at all, with the nearest to {@code type} that it can store. */
  public void write(Image image, SampleType type, Path file) {
    OutputFile.write(file, out -> write(image, type, out));
  }

  /** Gives a stream what such a file holds. */
  public void write(Image image, SampleType type, OutputStream out) throws IOException {
    switch (this) {
      case TIFF -> TiffWriter.write(image, type, out);
      case EXR -> ExrWriter.write(image, type, out);
      case PNG -> DisplayWriter.writePng(image, type, out);
      case JPEG -> DisplayWriter.writeJpeg(image, out);
    }
  }
}
