package dev.chiaro.internal.texture;

import dev.chiaro.internal.texture.file.ImageFile;
import dev.chiaro.internal.texture.file.PixelArea;
import dev.chiaro.internal.texture.file.SampleFormat;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Up to 64 x 64 texels, as compact as in their file. Its texels never change. */
final class Tile {
  static final int SHIFT = 6;
  static final int SIDE = 1 << SHIFT;

  /** Tiles without channels, so that they read as zero. */
  static final Tile BLACK = single(new float[0]);

  static final Tile BROKEN = single(new float[0]);

  /** About what the objects of a tile take, beside its texels. */
  private static final int OVERHEAD = 128;

  private static final float[] UNIT_BYTES = new float[256];

  static {
    for (int i = 0; i < UNIT_BYTES.length; i++) {
      UNIT_BYTES[i] = i / 255f;
    }
  }

  final int channels;
  final int width;
  final int height;
  private final SampleFormat format;
  private final byte[] bytes;

  /** Whether it was read since the cache last looked. A lost update only ages it early. */
  boolean isUsed;

  Tile(SampleFormat format, int channels, PixelArea size, byte[] bytes) {
    this.format = format;
    this.channels = channels;
    this.bytes = bytes;
    width = size.width();
    height = size.height();
  }

  /** Rounds samples, which are rows of texels, to a format. */
  static Tile of(SampleFormat format, int channels, PixelArea size, float[] samples) {
    return new Tile(format, channels, size, pack(format, samples, (int) size.size() * channels));
  }

  /** The tile of pixels that are bytes already, or null if they are not. */
  static @Nullable Tile ofBytes(int channels, PixelArea area, ImageFile.Pixels pixels) {
    byte[] bytes = allocate(SampleFormat.UINT8, (int) area.size() * channels);
    return pixels.readBytes(area, bytes)
        ? new Tile(SampleFormat.UINT8, channels, area, bytes)
        : null;
  }

  /** One texel, which column 0 of any row finds. */
  static Tile single(float[] texel) {
    byte[] bytes = pack(SampleFormat.FLOAT, texel, texel.length);
    return new Tile(SampleFormat.FLOAT, texel.length, PixelArea.of(0, 0), bytes);
  }

  /** A word may start at any sample, so a few bytes follow the last. */
  private static byte[] allocate(SampleFormat format, int count) {
    return new byte[count * format.bytes() + 3];
  }

  private static byte[] pack(SampleFormat format, float[] samples, int count) {
    byte[] bytes = allocate(format, count);
    for (int i = 0; i < count; i++) {
      switch (format) {
        case UINT8 -> bytes[i] = (byte) quantize(samples[i], 0xff);
        case UINT16 -> Views.SHORTS.set(bytes, 2 * i, (short) quantize(samples[i], 0xffff));
        case HALF -> Views.SHORTS.set(bytes, 2 * i, Float.floatToFloat16(samples[i]));
        case FLOAT -> Views.INTS.set(bytes, 4 * i, Float.floatToRawIntBits(samples[i]));
      }
    }
    return bytes;
  }

  private static int quantize(float value, int white) {
    return Math.clamp((int) (value * white + 0.5f), 0, white);
  }

  /** Where the texel at these coordinates of the whole level starts. */
  int index(int x, int y) {
    return ((y & (SIDE - 1)) * width + (x & (SIDE - 1))) * channels;
  }

  /** One channel of the texel at an index, or zero if there is no such channel. */
  float get(int index, int channel) {
    if (Integer.compareUnsigned(channel, channels) >= 0) {
      return 0;
    }
    int at = index + channel;
    if (format == SampleFormat.UINT8) {
      return UNIT_BYTES[bytes[at] & 0xff];
    } else if (format == SampleFormat.FLOAT) {
      return Float.intBitsToFloat(word(4 * at));
    }
    short bits = (short) Views.SHORTS.get(bytes, 2 * at);
    return format == SampleFormat.HALF ? Float.float16ToFloat(bits) : (bits & 0xffff) / 65535f;
  }

  /** Whether it holds the texels to the right of and below one of its own. */
  boolean holdsSquareAt(int x, int y) {
    return (x & (SIDE - 1)) + 1 < width && (y & (SIDE - 1)) + 1 < height;
  }

  /** Four bytes of texels, the first lowest. */
  int word(int offset) {
    return (int) Views.INTS.get(bytes, offset);
  }

  byte[] bytes() {
    return bytes;
  }

  long weight() {
    return (long) bytes.length + OVERHEAD;
  }

  private static final class Views {
    static final VarHandle SHORTS =
        MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle INTS =
        MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  }
}
