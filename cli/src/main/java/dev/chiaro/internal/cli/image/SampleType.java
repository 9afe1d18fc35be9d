package dev.chiaro.internal.cli.image;

import java.nio.ByteBuffer;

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

  /** Stores one channel of row {@code y}, from {@code offset} on, {@code stride} bytes apart. */
  void putRow(Image image, int channel, int y, ByteBuffer target, int offset, int stride) {
    int first = y * image.width();
    for (int x = 0; x < image.width(); x++) {
      int at = offset + x * stride;
      float value = image.sample(channel, first + x);
      switch (this) {
        case UINT8 -> target.put(at, (byte) quantize(value, 0xff));
        case UINT16 -> target.putShort(at, (short) quantize(value, 0xffff));
        case HALF -> target.putShort(at, Float.floatToFloat16(value));
        case FLOAT -> target.putFloat(at, value);
        case INT32 -> target.putInt(at, image.intPlane(channel)[first + x]);
      }
    }
  }

  /** Rounds to the nearest of the levels 0 to {@code white}. NaN is black. */
  static int quantize(float value, int white) {
    return Math.clamp((int) (value * white + 0.5f), 0, white);
  }
}
