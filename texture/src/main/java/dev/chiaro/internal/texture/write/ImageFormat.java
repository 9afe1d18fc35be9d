package dev.chiaro.internal.texture.write;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A kind of image file. */
public enum ImageFormat {
  TIFF,
  EXR,
  PNG,
  JPEG;

  private static final int LONGEST_JPEG_SIDE = 65_500;
  private static final int MOST_TIFF_CHANNELS = 0xffff;

  /** So that the bytes of a band fit an array. */
  private static final int MOST_BAND_SAMPLES = 1 << 28;

  /**
   * Returns the format that a file's name asks for.
   *
   * @throws DiagnosticException if there is none
   */
  public static ImageFormat of(Path file) {
    return switch (extension(file)) {
      case "tif", "tiff", "tx" -> TIFF;
      case "exr" -> EXR;
      case "png" -> PNG;
      case "jpg", "jpeg" -> JPEG;
      default ->
          throw new DiagnosticException(
              "cannot write \"" + file + "\": the name must end in .png, .tif, .tx, .exr or .jpg");
    };
  }

  /** Whether the name asks for tiles and MIP levels. */
  public static boolean namesTexture(Path file) {
    return extension(file).equals("tx");
  }

  private static String extension(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** Whether it usually holds sRGB, rather than linear light. */
  public boolean isForScreens() {
    return this == PNG || this == JPEG;
  }

  /** Refuses a picture that the format would drop a part of, or has no room for. */
  public void requireRoom(ImageSpec spec, Path file) {
    String limit = limit(spec);
    if (!limit.isEmpty()) {
      throw new DiagnosticException(
          "cannot write \"" + file + "\": " + limit + (this == EXR ? "" : "; use .exr"));
    }
    if ((long) spec.width() * Math.min(spec.height(), Encoder.BAND) * spec.channels()
        > MOST_BAND_SAMPLES) {
      throw new DiagnosticException(
          "cannot write \""
              + file
              + "\": "
              + Encoder.BAND
              + " of its rows pass the limit of "
              + MOST_BAND_SAMPLES
              + " samples");
    }
  }

  private String limit(ImageSpec spec) {
    int channels = spec.channels();
    if (this != EXR && spec.layers().size() > 1) {
      return "a " + this + " file holds one output, not " + spec.layers().size();
    } else if (isForScreens() && spec.isTexture()) {
      return "a " + this + " file holds no MIP levels";
    }
    return switch (this) {
      case EXR -> ExrEncoder.limit(spec);
      case TIFF ->
          channels <= MOST_TIFF_CHANNELS
              ? ""
              : "a TIFF file holds at most " + MOST_TIFF_CHANNELS + " channels";
      case PNG -> channels <= 4 ? "" : "a PNG file holds at most 4 channels, not " + channels;
      case JPEG ->
          channels != 1 && channels != 3
              ? "a JPEG file holds 1 or 3 channels, not " + channels
              : Math.max(spec.width(), spec.height()) <= LONGEST_JPEG_SIDE
                  ? ""
                  : "a JPEG file holds at most " + LONGEST_JPEG_SIDE + " pixels on a side";
    };
  }

  /** Begins a file, whose rows must hold floats unless it is a plain TIFF of {@code INT32}. */
  public RowSink open(Path file, ImageSpec spec) {
    return new ImageWriter(
        file,
        spec,
        !isForScreens(),
        draft ->
            switch (this) {
              case TIFF -> new TiffEncoder(spec, draft);
              case EXR ->
                  new ExrEncoder(spec, new ExrEncoder.Placement(0, spec.height(), Map.of()), draft);
              case PNG -> new PngEncoder(spec, draft);
              case JPEG -> new JpegEncoder(spec, draft);
            });
  }

  /** Refuses the same for a picture that is to be {@linkplain #write written} whole. */
  public void requireRoom(Image image, SampleType type, Path file) {
    requireRoom(
        ImageSpec.plain(image.width(), image.height(), image.channels(), type, Encoding.DATA),
        file);
  }

  /** Writes a whole picture as its name asks. The largest int is white. */
  public void write(Image image, SampleType type, Encoding encoding, Path file) {
    boolean isTexture = namesTexture(file);
    boolean keepsInts = type == SampleType.INT32 && this == TIFF && !isTexture;
    ImageSpec spec =
        new ImageSpec(
            image.width(),
            image.height(),
            List.of(new ImageSpec.Layer("", image.channels(), false, encoding)),
            type == SampleType.INT32 && !keepsInts ? SampleType.FLOAT : type,
            isTexture,
            isTexture);
    open(file, spec).write(keepsInts ? image : image.toFractions());
  }
}
