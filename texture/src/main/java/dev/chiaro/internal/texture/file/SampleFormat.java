package dev.chiaro.internal.texture.file;

/** How one channel of one texel is stored. The integers run from 0 to 1. */
public enum SampleFormat {
  UINT8(1, 2),
  UINT16(2, 4),
  HALF(2, 10),
  FLOAT(4, 11);

  private final int bytes;
  private final int code;

  SampleFormat(int bytes, int code) {
    this.bytes = bytes;
    this.code = code;
  }

  public int bytes() {
    return bytes;
  }

  /** The number that {@code gettextureinfo} gives for {@code "format"}. */
  public int code() {
    return code;
  }
}
