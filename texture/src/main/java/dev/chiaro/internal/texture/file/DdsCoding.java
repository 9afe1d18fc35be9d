package dev.chiaro.internal.texture.file;

import be.twofold.tinybcdec.BlockDecoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** How the texels of a {@link DdsFile} are stored. As in OpenImageIO, alpha is left as it is. */
sealed interface DdsCoding {
  // Where the header's fields lie.
  int FLAGS = 80;
  int CODE = 84;
  int BITS = 88;
  int MASKS = 92;
  int DXGI_FORMAT = 128;

  // Bits of the flags.
  int HAS_ALPHA = 0x3;
  int HAS_CODE = 0x4;
  int IS_GREY = 0x20000;
  int IS_NORMAL = 0x80000000;

  int channels();

  default int alpha() {
    return channels() == 4 ? 3 : -1;
  }

  SampleFormat format();

  long bytes(int width, int height);

  /** Gives interleaved samples. */
  float[] decode(byte[] bytes, int width, int height);

  static boolean isExtended(ByteBuffer header) {
    return code(header).equals("DX10");
  }

  private static String code(ByteBuffer header) {
    return (header.getInt(FLAGS) & HAS_CODE) == 0
        ? ""
        : StandardCharsets.ISO_8859_1.decode(header.slice(CODE, 4)).toString();
  }

  static DdsCoding of(ByteBuffer header) throws IOException {
    boolean isNormal = (header.getInt(FLAGS) & IS_NORMAL) != 0;
    return switch (code(header)) {
      case "" -> masked(header);
      case "DX10" -> ofDxgi(header.getInt(DXGI_FORMAT));
      case "DXT1" -> ofDxgi(71);
      case "DXT2", "DXT3" -> ofDxgi(74);
      case "DXT4", "DXT5" -> isNormal ? new Normals(ofDxgi(77), 3) : ofDxgi(77);
      case "ATI1", "BC4U" -> ofDxgi(80);
      case "ATI2", "BC5U" -> isNormal ? new Normals(ofDxgi(83), 0) : ofDxgi(83);
      // The rest are Direct3D 9's numbers.
      case "$\0\0\0" -> ofDxgi(11);
      case "o\0\0\0" -> ofDxgi(54);
      case "p\0\0\0" -> ofDxgi(34);
      case "q\0\0\0" -> ofDxgi(10);
      case "r\0\0\0" -> ofDxgi(41);
      case "s\0\0\0" -> ofDxgi(16);
      case "t\0\0\0" -> ofDxgi(2);
      default ->
          throw new IOException(
              "its DDS format, " + code(header).replaceAll("\\W", "?") + ", is not supported");
    };
  }

  private static DdsCoding masked(ByteBuffer header) throws IOException {
    int flags = header.getInt(FLAGS);
    int colors = (flags & IS_GREY) != 0 ? 1 : 3;
    List<Integer> masks = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      int mask = header.getInt(MASKS + Integer.BYTES * i);
      if (mask != 0 && (i == 3 ? (flags & HAS_ALPHA) != 0 : i < colors)) {
        masks.add(mask);
      }
    }
    if (masks.isEmpty() || !Set.of(8, 16, 24, 32).contains(header.getInt(BITS))) {
      throw new IOException("its header is damaged");
    }
    return new Masked(header.getInt(BITS) / Byte.SIZE, masks);
  }

  /** By the numbers of {@code DXGI_FORMAT}. */
  private static DdsCoding ofDxgi(int format) throws IOException {
    return switch (format) {
      case 2 -> new Plain(4, SampleFormat.FLOAT);
      case 6 -> new Plain(3, SampleFormat.FLOAT);
      case 16 -> new Plain(2, SampleFormat.FLOAT);
      case 41 -> new Plain(1, SampleFormat.FLOAT);
      case 10 -> new Plain(4, SampleFormat.HALF);
      case 34 -> new Plain(2, SampleFormat.HALF);
      case 54 -> new Plain(1, SampleFormat.HALF);
      case 11 -> new Plain(4, SampleFormat.UINT16);
      case 35 -> new Plain(2, SampleFormat.UINT16);
      case 56 -> new Plain(1, SampleFormat.UINT16);
      case 27, 28, 29 -> new Plain(4, SampleFormat.UINT8);
      case 49 -> new Plain(2, SampleFormat.UINT8);
      case 61, 65 -> new Plain(1, SampleFormat.UINT8);
      case 24 -> new Masked(4, List.of(0x3ff, 0xffc00, 0x3ff00000, 0xc0000000));
      case 85 -> new Masked(2, List.of(0xf800, 0x7e0, 0x1f));
      case 86 -> new Masked(2, List.of(0x7c00, 0x3e0, 0x1f, 0x8000));
      case 87, 90, 91 -> new Masked(4, List.of(0xff0000, 0xff00, 0xff, 0xff000000));
      case 88, 92, 93 -> new Masked(4, List.of(0xff0000, 0xff00, 0xff));
      case 70, 71, 72 -> new Blocks(BlockDecoder.bc1(false), 8, ofDxgi(28));
      case 73, 74, 75 -> new Blocks(BlockDecoder.bc2(), 16, ofDxgi(28));
      case 76, 77, 78 -> new Blocks(BlockDecoder.bc3(), 16, ofDxgi(28));
      case 79, 80 -> new Blocks(BlockDecoder.bc4(false), 8, ofDxgi(61));
      case 82, 83 -> new Blocks(BlockDecoder.bc5(false), 16, ofDxgi(49));
      case 94, 95, 96 ->
          new Blocks(BlockDecoder.bc6h(format == 96), 16, new Plain(3, SampleFormat.HALF));
      case 97, 98, 99 -> new Blocks(BlockDecoder.bc7(), 16, ofDxgi(28));
      default -> throw new IOException("its DXGI format, number " + format + ", is not supported");
    };
  }

  /** Whole samples, in order. */
  record Plain(int channels, SampleFormat format) implements DdsCoding {
    @Override
    public long bytes(int width, int height) {
      return (long) width * height * channels * format.bytes();
    }

    @Override
    public float[] decode(byte[] bytes, int width, int height) {
      ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
      float[] samples = new float[width * height * channels];
      for (int i = 0; i < samples.length; i++) {
        samples[i] =
            switch (format) {
              case UINT8 -> (in.get() & 0xff) / 255f;
              case UINT16 -> (in.getShort() & 0xffff) / 65535f;
              case HALF -> Float.float16ToFloat(in.getShort());
              case FLOAT -> in.getFloat();
            };
      }
      return samples;
    }
  }

  /** A word for each texel, in which each channel has some of the bits. */
  record Masked(int texelBytes, List<Integer> masks) implements DdsCoding {
    @Override
    public int channels() {
      return masks.size();
    }

    @Override
    public SampleFormat format() {
      return masks.stream().allMatch(mask -> Integer.bitCount(mask) <= Byte.SIZE)
          ? SampleFormat.UINT8
          : SampleFormat.UINT16;
    }

    @Override
    public long bytes(int width, int height) {
      return (long) width * height * texelBytes;
    }

    @Override
    public float[] decode(byte[] bytes, int width, int height) {
      float[] samples = new float[width * height * masks.size()];
      for (int texel = 0, next = 0; texel < width * height; texel++) {
        int word = 0;
        for (int i = 0; i < texelBytes; i++) {
          word |= (bytes[texel * texelBytes + i] & 0xff) << (Byte.SIZE * i);
        }
        for (int mask : masks) {
          samples[next++] =
              (float) Integer.toUnsignedLong(word & mask) / Integer.toUnsignedLong(mask);
        }
      }
      return samples;
    }
  }

  /** Compressed blocks of 4 x 4 texels, which expand to another coding. */
  record Blocks(BlockDecoder decoder, int blockBytes, DdsCoding expanded) implements DdsCoding {
    @Override
    public int channels() {
      return expanded.channels();
    }

    @Override
    public SampleFormat format() {
      return expanded.format();
    }

    @Override
    public long bytes(int width, int height) {
      return (long) Math.ceilDiv(width, 4) * Math.ceilDiv(height, 4) * blockBytes;
    }

    @Override
    public float[] decode(byte[] bytes, int width, int height) {
      return expanded.decode(decoder.decode(bytes, 0, width, height), width, height);
    }
  }

  /** A normal map that stores x in one of its channels and y in the second, and leaves out z. */
  record Normals(DdsCoding stored, int xChannel) implements DdsCoding {
    @Override
    public int channels() {
      return 3;
    }

    @Override
    public SampleFormat format() {
      return stored.format();
    }

    @Override
    public long bytes(int width, int height) {
      return stored.bytes(width, height);
    }

    @Override
    public float[] decode(byte[] bytes, int width, int height) {
      float[] pairs = stored.decode(bytes, width, height);
      float[] samples = new float[3 * width * height];
      for (int texel = 0; texel < width * height; texel++) {
        float x = pairs[texel * stored.channels() + xChannel];
        float y = pairs[texel * stored.channels() + 1];
        samples[3 * texel] = x;
        samples[3 * texel + 1] = y;
        samples[3 * texel + 2] =
            0.5f + (float) Math.sqrt(Math.max(0, x - x * x + y - y * y - 0.25));
      }
      return samples;
    }
  }
}
