package dev.chiaro.internal.texture.file;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lwjgl.stb.STBImage;

/** A Radiance picture, which stb decodes. */
final class HdrFile extends PlainFile {
  private static final int LONGEST_HEADER = 1 << 16;
  private static final Pattern SIZE = Pattern.compile("\n\n-Y +(\\d{1,9}) +\\+X +(\\d{1,9}) *\n");

  private final int headerLength;

  HdrFile(Path path) throws IOException {
    Subimage image;
    try (InputStream in = new FileInputStream(path.toFile())) {
      Matcher size =
          SIZE.matcher(new String(in.readNBytes(LONGEST_HEADER), StandardCharsets.ISO_8859_1));
      if (!size.find()) {
        throw new IOException("its header gives no size of the form -Y rows +X columns");
      }
      headerLength = size.end();
      int width = Integer.parseInt(size.group(2));
      image = Subimage.plain(width, Integer.parseInt(size.group(1)), 3, SampleFormat.FLOAT);
    }
    super(path, "hdr", image);
  }

  @Override
  public void decode(int subimage, int plane, PixelArea unit, Sink sink) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer bytes = NativeBytes.read(path, arena);
      if (endOfPixels(bytes, unit) > bytes.limit()) {
        throw new IOException(ImageFiles.TRUNCATED);
      }
      int[] width = {0};
      int[] height = {0};
      FloatBuffer floats = STBImage.stbi_loadf_from_memory(bytes, width, height, new int[1], 3);
      if (floats == null) {
        throw new IOException("it is damaged: " + STBImage.stbi_failure_reason());
      }
      try {
        sink.accept(
            0,
            unit,
            (area, samples) -> {
              int row = 3 * area.width();
              for (int y = 0; y < area.height(); y++) {
                floats.get(3 * ((area.y() + y) * width[0] + area.x()), samples, y * row, row);
              }
            });
      } finally {
        STBImage.stbi_image_free(floats);
      }
    }
  }

  /** Walks the run lengths, since stb takes a file that ends early to go on in black. */
  private long endOfPixels(ByteBuffer bytes, PixelArea size) {
    long at = headerLength;
    boolean hasRuns =
        size.width() >= 8 && at + 4 <= bytes.limit() && bytes.getShort((int) at) == 0x0202;
    if (!hasRuns) {
      return at + 4 * size.size();
    }
    for (int y = 0; y < size.height(); y++) {
      at += 4;
      for (int left = 4 * size.width(); left > 0; ) {
        if (at >= bytes.limit()) {
          return Long.MAX_VALUE;
        }
        int count = bytes.get((int) at) & 0xff;
        at += count > 128 ? 2 : 1 + count;
        left -= count > 128 ? count - 128 : count;
      }
    }
    return at;
  }
}
