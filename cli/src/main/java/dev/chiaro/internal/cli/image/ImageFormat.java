package dev.chiaro.internal.cli.image;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.runtime.OutputFile;
import java.nio.file.Path;
import java.util.Locale;

/** A kind of image file. TIFF and OpenEXR hold linear values; PNG and JPEG hold sRGB. */
public enum ImageFormat {
  TIFF,
  EXR,
  PNG,
  JPEG;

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

  /** Writes the file whole or not at all, with the nearest to {@code type} that it can store. */
  public void write(Image image, SampleType type, Path file) {
    OutputFile.write(
        file,
        out -> {
          switch (this) {
            case TIFF -> TiffWriter.write(image, type, out);
            case EXR -> ExrWriter.write(image, type, out);
            case PNG -> DisplayWriter.writePng(image, type, out);
            case JPEG -> DisplayWriter.writeJpeg(image, out);
          }
        });
  }
}
