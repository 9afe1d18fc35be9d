package dev.chiaro.internal.texture.file;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.tinyexr.EXRHeader;
import org.lwjgl.util.tinyexr.EXRImage;
import org.lwjgl.util.tinyexr.EXRVersion;
import org.lwjgl.util.tinyexr.TinyEXR;

/**
 * Decodes one tile or one band of lines into an array of interleaved samples.
 *
 * <p>TinyEXR loads only whole files, so it is shown the chunk as a file of one tile. It thus never
 * meets a user's header, nor a chunk that is stored as it is, which it misreads in PXR24 and B44.
 * It lacks DWAA and DWAB.
 */
final class ExrChunk {
  /** The magic number, and version 2 with tiles and long names. */
  private static final int[] START = {0x01312f76, 0x602};

  private static final int HEADER_ROOM = 512;

  private final ExrHeader header;
  private final PixelArea size;
  private final float[] samples;
  private final int start;
  private final int rowStride;

  /** The chunk's first sample goes to {@code start}. */
  ExrChunk(ExrHeader header, PixelArea size, float[] samples, int start, int rowStride) {
    this.header = header;
    this.size = size;
    this.samples = samples;
    this.start = start;
    this.rowStride = rowStride;
  }

  void decode(byte[] data) throws IOException {
    int line = header.texelBytes() * size.width();
    if (data.length >= (long) line * size.height()) {
      copyLines(data, line);
    } else if (header.isDwa()) {
      copyLines(new DwaChunk(header, size).decode(data), line);
    } else if (header.compression() == 0) {
      throw new IOException("it is damaged");
    } else {
      try (Arena arena = Arena.ofConfined()) {
        expand(asFile(data, arena));
      }
    }
  }

  private void copyLines(byte[] lines, int line) {
    ByteBuffer bytes = ByteBuffer.wrap(lines).order(ByteOrder.LITTLE_ENDIAN);
    for (int channel = 0; channel < header.channels().size(); channel++) {
      copy(channel, bytes, header.channels().get(channel).offset() * size.width(), line);
    }
  }

  private ByteBuffer asFile(byte[] data, Arena arena) {
    byte[] channels = header.channelList();
    ByteBuffer file =
        NativeBytes.allocate((long) HEADER_ROOM + channels.length + data.length, arena);
    ints(file, START);
    field(file, "channels", "chlist", channels.length).put(channels);
    field(file, "compression", "compression", 1).put((byte) header.compression());
    for (String window : List.of("dataWindow", "displayWindow")) {
      ints(field(file, window, "box2i", 16), 0, 0, size.width() - 1, size.height() - 1);
    }
    field(file, "lineOrder", "lineOrder", 1).put((byte) 0);
    field(file, "pixelAspectRatio", "float", 4).putFloat(1);
    field(file, "screenWindowCenter", "v2f", 8).putLong(0);
    field(file, "screenWindowWidth", "float", 4).putFloat(1);
    ints(field(file, "tiles", "tiledesc", 9), size.width(), size.height()).put((byte) 0);
    file.put((byte) 0).putLong((long) file.position() + Long.BYTES);
    return ints(file, 0, 0, 0, 0, data.length).put(data).flip();
  }

  private static ByteBuffer field(ByteBuffer file, String name, String type, int length) {
    return file.put((name + '\0' + type + '\0').getBytes(StandardCharsets.US_ASCII)).putInt(length);
  }

  private static ByteBuffer ints(ByteBuffer file, int... values) {
    IntStream.of(values).forEach(file::putInt);
    return file;
  }

  private void expand(ByteBuffer file) throws IOException {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer error = stack.callocPointer(1);
      EXRVersion version = EXRVersion.calloc(stack);
      EXRHeader parsed = EXRHeader.calloc(stack);
      EXRImage image = EXRImage.calloc(stack);
      try {
        if (TinyEXR.ParseEXRVersionFromMemory(version, file) != TinyEXR.TINYEXR_SUCCESS
            || TinyEXR.ParseEXRHeaderFromMemory(parsed, version, file, error)
                != TinyEXR.TINYEXR_SUCCESS
            || TinyEXR.LoadEXRImageFromMemory(image, parsed, file, error) != TinyEXR.TINYEXR_SUCCESS
            || image.num_channels() != header.channels().size()) {
          throw new IOException("it is damaged");
        }
        PointerBuffer planes =
            Objects.requireNonNull(image.tiles()).get(0).images(image.num_channels());
        for (int channel = 0; channel < image.num_channels(); channel++) {
          ExrHeader.Channel stored = header.channels().get(channel);
          int line = stored.bytes() * size.width();
          ByteBuffer plane =
              MemoryUtil.memByteBuffer(planes.get(stored.index()), line * size.height());
          copy(channel, plane, 0, line);
        }
      } finally {
        TinyEXR.FreeEXRImage(image);
        TinyEXR.FreeEXRHeader(parsed);
        if (error.get(0) != MemoryUtil.NULL) {
          TinyEXR.nFreeEXRErrorMessage(error.get(0));
        }
      }
    }
  }

  /** Takes one channel's lines, which start at {@code first} and lie {@code line} bytes apart. */
  private void copy(int channel, ByteBuffer bytes, int first, int line) {
    int type = header.channels().get(channel).type();
    int stride = header.channels().size();
    for (int y = 0; y < size.height(); y++) {
      int from = first + y * line;
      int to = start + y * rowStride + channel;
      for (int x = 0; x < size.width(); x++) {
        samples[to + x * stride] =
            switch (type) {
              case ExrHeader.HALF -> Float.float16ToFloat(bytes.getShort(from + 2 * x));
              case ExrHeader.UINT ->
                  (float) Integer.toUnsignedLong(bytes.getInt(from + 4 * x)) / 0x1p32f;
              default -> bytes.getFloat(from + 4 * x);
            };
      }
    }
  }
}
