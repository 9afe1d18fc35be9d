package dev.chiaro.internal.texture.file;

import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Opens image files by their first bytes, and holds them to the limits. Whatever a decoder throws
 * at a damaged file leaves here as an {@link IOException} whose message is the cause.
 */
public final class ImageFiles {
  static final String TRUNCATED = "it is truncated";

  private static final String EMPTY = "it has no pixels";
  private static final int LONGEST_SIDE = 1 << 16;
  private static final int MOST_CHANNELS = 1 << 10;

  /** In all the slices of a volume, as in the largest flat image. */
  private static final long MOST_TEXELS = 1L << 32;

  private static final int MOST_SLICES = 1 << 12;

  /** What one call of a decoder may make. */
  private static final long MOST_BYTES = 2000L << 20;

  @FunctionalInterface
  private interface Reading<T> {
    T run() throws IOException;
  }

  private ImageFiles() {}

  public static ImageFile open(Path path) throws IOException {
    if (!Files.isReadable(path)) {
      throw new IOException("Permission denied");
    }
    ImageFile file = guard(() -> sniff(path));
    for (int index = 0; index < file.subimages().size(); index++) {
      check(file, index);
    }
    return file;
  }

  public static void decode(
      ImageFile file, int subimage, int plane, PixelArea unit, ImageFile.Sink sink)
      throws IOException {
    guard(
        () -> {
          file.decode(subimage, plane, unit, sink);
          return file;
        });
  }

  private static ImageFile sniff(Path path) throws IOException {
    String magic;
    try (InputStream in = new FileInputStream(path.toFile())) {
      magic = new String(in.readNBytes(4), StandardCharsets.ISO_8859_1);
    }
    if (magic.startsWith("\377\330")) {
      return new JpegFile(path);
    } else if (magic.startsWith("BM")) {
      return BitmapFile.bmp(path);
    }
    return switch (magic) {
      case "II*\0", "MM\0*", "II+\0", "MM\0+" -> new TiffFile(path);
      case "v/1\1" -> new ExrFile(path);
      case "\211PNG" -> new PngFile(path);
      case "#?RA", "#?RG" -> new HdrFile(path);
      case "RIFF" -> BitmapFile.webp(path);
      case "DDS " -> new DdsFile(path);
      default -> uncommon(path, magic);
    };
  }

  private static ImageFile uncommon(Path path, String magic) throws IOException {
    // A TGA file has no mark of its own.
    if (path.toString().toLowerCase(Locale.ROOT).endsWith(".tga")) {
      return new TgaFile(path);
    }
    ForeignFile.Format format = ForeignFile.Format.of(magic);
    if (format == null) {
      throw new IOException("it is in no image format that Chiaro knows");
    }
    return new ForeignFile(path, format);
  }

  private static void check(ImageFile file, int index) throws IOException {
    Subimage image = file.subimages().get(index);
    PixelArea data = image.data();
    int depth = image.pyramid().depth();
    requireSize(data);
    if (depth < 1 || image.channels() < 1 || image.display().size() < 1) {
      throw new IOException(EMPTY);
    }
    requireAtMost(image.channels(), MOST_CHANNELS, "channels");
    requireAtMost(depth, MOST_SLICES, "slices");
    requireAtMost(data.size() * depth, MOST_TEXELS, "texels");
    PixelArea unit = file.unit(index, 0, PixelArea.of(1, 1));
    requireDecodable(unit.size() * image.channels() * image.format().bytes());
  }

  static void requireSize(PixelArea area) throws IOException {
    if (area.width() < 1 || area.height() < 1) {
      throw new IOException(EMPTY);
    }
    requireAtMost(Math.max(area.width(), area.height()), LONGEST_SIDE, "pixels on a side");
  }

  static void requireDecodable(long bytes) throws IOException {
    requireAtMost(Math.ceilDiv(bytes, 1 << 20), MOST_BYTES >> 20, "MiB to decode at once");
  }

  private static void requireAtMost(long count, long most, String what) throws IOException {
    if (count > most) {
      throw new IOException("it has " + count + " " + what + ", and the limit is " + most);
    }
  }

  private static <T> T guard(Reading<T> reading) throws IOException {
    try {
      return reading.run();
    } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError e) {
      throw new IOException(cause(e), e);
    }
  }

  private static String cause(Throwable failure) {
    for (Throwable each = failure; each != null; each = each.getCause()) {
      if (each instanceof EOFException) {
        return TRUNCATED;
      } else if (each instanceof OutOfMemoryError) {
        return "there is not enough memory to decode it";
      } else if (each instanceof LinkageError) {
        return "its decoder cannot be loaded: " + each.getMessage();
      }
    }
    String message = failure.getMessage();
    return failure instanceof IOException && message != null ? message : "it is damaged";
  }
}
