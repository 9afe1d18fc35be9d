package dev.chiaro.internal.texture.write;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** How a file stores one channel of one pixel. */
public enum SampleType {
  UINT8(1),
  UINT16(2),
  HALF(2),
  FLOAT(4),
  /** Only for a picture of ints. */
  INT32(4);

  private final int bytes;

  SampleType(int bytes) {
    this.bytes = bytes;
  }

  int bytes() {
    return bytes;
  }

  /**
   * Encodes one channel of row {@code y} into every {@code stride}th sample from {@code offset}.
   */
  void encodeRow(Image image, int channel, int y, int[] samples, int offset, int stride) {
    int first = y * image.width();
    if (this == INT32) {
      int[] plane = image.intPlane(channel);
      for (int x = 0; x < image.width(); x++) {
        samples[offset + x * stride] = plane[first + x];
      }
      return;
    }
    if (this == FLOAT && !image.holdsInts()) {
      copyBits(image.floatPlane(channel), first, first + image.width(), samples, offset, stride);
      return;
    }
    float[] row = image.row(channel, y);
    if (this == FLOAT) {
      copyBits(row, 0, row.length, samples, offset, stride);
      return;
    }
    int white = (1 << (8 * bytes)) - 1;
    for (int x = 0; x < row.length; x++) {
      samples[offset + x * stride] =
          this == HALF ? Float.floatToFloat16(row[x]) : quantize(row[x], white);
    }
  }

  private static void copyBits(
      float[] plane, int from, int to, int[] samples, int offset, int stride) {
    for (int i = from, at = offset; i < to; i++, at += stride) {
      samples[at] = Float.floatToRawIntBits(plane[i]);
    }
  }

  /** Returns encoded samples as little-endian bytes. */
  byte[] pack(int[] samples) {
    return pack(samples, new byte[samples.length * bytes]);
  }

  byte[] pack(int[] samples, byte[] packed) {
    if (bytes == Integer.BYTES) {
      // One bulk copy: this mostly runs before the JIT has compiled it.
      ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(samples);
      return packed;
    }
    for (int place = 0; place < bytes; place++) {
      for (int i = 0; i < samples.length; i++) {
        packed[i * bytes + place] = (byte) (samples[i] >> (8 * place));
      }
    }
    return packed;
  }

  /** Rounds to the nearest of the levels 0 to {@code white}. NaN is black. */
  static int quantize(float value, int white) {
    return Math.clamp((int) (value * white + 0.5f), 0, white);
  }
}
