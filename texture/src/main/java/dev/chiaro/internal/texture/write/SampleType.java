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

  /** Encodes a channel of some pixels into every {@code stride}th sample from {@code offset}. */
  void encode(Image image, int channel, int from, int to, int[] samples, int offset, int stride) {
    if (this == INT32) {
      int[] plane = image.intPlane(channel);
      for (int i = from, at = offset; i < to; i++, at += stride) {
        samples[at] = plane[i];
      }
    } else if (this == FLOAT) {
      copyBits(image.floatPlane(channel), from, to, samples, offset, stride);
    } else {
      float[] plane = image.floatPlane(channel);
      int white = (1 << (8 * bytes)) - 1;
      for (int i = from, at = offset; i < to; i++, at += stride) {
        samples[at] = this == HALF ? Float.floatToFloat16(plane[i]) : quantize(plane[i], white);
      }
    }
  }

  /**
   * The same for the first channels of a row from {@code left} on, interleaved, as far as both go.
   */
  void encodeRow(Image image, int channels, int left, int y, int[] samples) {
    int from = y * image.width() + left;
    int count = Math.min(samples.length / channels, image.width() - left);
    for (int channel = 0; channel < channels; channel++) {
      encode(image, channel, from, from + count, samples, channel, channels);
    }
  }

  private static void copyBits(
      float[] plane, int from, int to, int[] samples, int offset, int stride) {
    for (int i = from, at = offset; i < to; i++, at += stride) {
      samples[at] = Float.floatToRawIntBits(plane[i]);
    }
  }

  /** Puts encoded samples as little-endian bytes from {@code start} on. */
  void pack(int[] samples, byte[] packed, int start) {
    if (bytes == Integer.BYTES) {
      // One bulk copy: this mostly runs before the JIT has compiled it.
      ByteBuffer.wrap(packed)
          .position(start)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asIntBuffer()
          .put(samples);
      return;
    }
    for (int place = 0; place < bytes; place++) {
      for (int i = 0; i < samples.length; i++) {
        packed[start + i * bytes + place] = (byte) (samples[i] >> (8 * place));
      }
    }
  }

  /** Rounds to the nearest of the levels 0 to {@code white}. NaN is black. */
  private static int quantize(float value, int white) {
    return Math.clamp((int) (value * white + 0.5f), 0, white);
  }
}
