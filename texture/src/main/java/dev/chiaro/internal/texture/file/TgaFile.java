package dev.chiaro.internal.texture.file;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import org.lwjgl.stb.STBImage;

/** A Targa file, which stb decodes. */
final class TgaFile extends PlainFile {
  private static final int HEADER = 18;

  // The kinds of image, and the bit that says that it is stored in runs.
  private static final int INDEXED = 1;
  private static final int GREY = 3;
  private static final int RUNS = 8;

  private final boolean hasRuns;
  private final int texelBytes;
  private final int start;

  TgaFile(Path path) throws IOException {

    byte[] bytes = new byte[HEADER];
    try (ReopeningStream in = new ReopeningStream(path)) {
      in.readFully(bytes);
    }
    ByteBuffer header = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int kind = header.get(2) & ~RUNS;
    if (kind < INDEXED || kind > GREY || header.get(1) != (kind == INDEXED ? 1 : 0)) {
      throw new IOException("its TGA header is damaged");
    }
    hasRuns = (header.get(2) & RUNS) != 0;
    int texelBytes = Math.ceilDiv(header.get(16) & 0xff, Byte.SIZE);
    this.texelBytes = texelBytes;
    int entryBytes = kind == INDEXED ? Math.ceilDiv(header.get(7) & 0xff, Byte.SIZE) : 0;
    start = HEADER + (header.get(0) & 0xff) + entryBytes * header.getChar(5);
    int channels =
        kind == GREY ? Math.clamp(texelBytes, 1, 2) : Math.max(texelBytes, entryBytes) == 4 ? 4 : 3;
    super(
        path,
        "targa",
        Subimage.plain(header.getChar(12), header.getChar(14), channels, SampleFormat.UINT8));
  }

  @Override
  public void decode(int subimage, int plane, PixelArea unit, Sink sink) throws IOException {
    int channels = image.channels();
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer bytes = NativeBytes.read(path, arena);
      if (endOfPixels(bytes, unit.size()) > bytes.limit()) {
        throw new IOException(ImageFiles.TRUNCATED);
      }
      int[] width = {0};
      ByteBuffer texels =
          STBImage.stbi_load_from_memory(bytes, width, new int[1], new int[1], channels);
      if (texels == null) {
        throw new IOException("it is damaged: " + STBImage.stbi_failure_reason());
      }
      try {
        Pixels pixels =
            (area, samples) -> {
              int row = area.width() * channels;
              for (int y = 0; y < area.height(); y++) {
                int from = ((area.y() + y) * width[0] + area.x()) * channels;
                for (int i = 0; i < row; i++) {
                  samples[y * row + i] = (texels.get(from + i) & 0xff) / 255f;
                }
              }
            };
        sink.accept(0, unit, RasterPixels.associatedIfSeen(pixels, image));
      } finally {
        STBImage.stbi_image_free(texels);
      }
    }
  }

  /** Walks the runs, since stb takes a file that ends early to go on in black. */
  private long endOfPixels(ByteBuffer bytes, long texels) {
    if (!hasRuns) {
      return start + texels * texelBytes;
    }
    long at = start;
    for (long left = texels; left > 0; ) {
      if (at >= bytes.limit()) {
        return Long.MAX_VALUE;
      }
      byte mark = bytes.get((int) at);
      long count = Math.min((mark & 0x7f) + 1, left);
      at += 1 + (mark < 0 ? 1 : count) * texelBytes;
      left -= count;
    }
    return at;
  }
}
