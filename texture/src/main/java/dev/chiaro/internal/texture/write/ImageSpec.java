package dev.chiaro.internal.texture.write;

import java.util.List;

/**
 * What an image file is to hold.
 *
 * @param layers whose channels follow each other; only OpenEXR holds more than one
 * @param type is stored as the nearest that the format has
 * @param isTexture whether it is in tiles, with MIP levels
 */
public record ImageSpec(
    int width,
    int height,
    List<Layer> layers,
    SampleType type,
    boolean isZipped,
    boolean isTexture) {
  /**
   * Channels that belong together.
   *
   * @param hasAlpha whether the last is an alpha, by which the others are not multiplied yet
   */
  public record Layer(String name, int channels, boolean hasAlpha, Encoding encoding) {}

  /** Rows of one layer, without compression. */
  public static ImageSpec plain(
      int width, int height, int channels, SampleType type, Encoding encoding) {
    return new ImageSpec(
        width, height, List.of(new Layer("", channels, false, encoding)), type, false, false);
  }

  public int channels() {
    int channels = 0;
    for (Layer layer : layers) {
      channels += layer.channels;
    }
    return channels;
  }

  /** That of the first layer of colour, by which the file is tagged. */
  Encoding encoding() {
    for (Layer layer : layers) {
      if (layer.encoding.isColor()) {
        return layer.encoding;
      }
    }
    return Encoding.DATA;
  }

  int levels() {
    return isTexture ? Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(width, height)) : 1;
  }

  int width(int level) {
    return Math.max(1, width >> level);
  }

  int height(int level) {
    return Math.max(1, height >> level);
  }

  /** How many tiles lie side by side; a strip of rows spans the image. */
  int blocksAcross(int level) {
    return isTexture ? Math.ceilDiv(width(level), Encoder.BAND) : 1;
  }
}
