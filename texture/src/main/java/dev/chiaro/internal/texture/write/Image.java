package dev.chiaro.internal.texture.write;

/** A picture held as one plane for each channel, top row first. */
public final class Image {
  private final int width;
  private final int height;
  private final float[][] floats;
  private final int[][] ints;

  private Image(int width, int height, float[][] floats, int[][] ints) {
    this.width = width;
    this.height = height;
    this.floats = floats;
    this.ints = ints;
  }

  /** The picture whose live planes these are. */
  public static Image of(int width, float[][] planes) {
    return new Image(width, planes[0].length / width, planes, new int[0][]);
  }

  /** A black picture of floats. */
  public static Image ofFloats(int width, int height, int channels) {
    return new Image(
        width, height, new float[channels][Math.multiplyExact(width, height)], new int[0][]);
  }

  /** A black picture of ints, in which {@link Integer#MAX_VALUE} is white. */
  public static Image ofInts(int width, int height, int channels) {
    return new Image(
        width, height, new float[0][], new int[channels][Math.multiplyExact(width, height)]);
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  public int channels() {
    return floats.length + ints.length;
  }

  public boolean holdsInts() {
    return ints.length > 0;
  }

  /** The live plane of a picture of floats. */
  public float[] floatPlane(int channel) {
    return floats[channel];
  }

  /** The live plane of a picture of ints. */
  public int[] intPlane(int channel) {
    return ints[channel];
  }

  /** A black picture of another size, with the same kind of channels. */
  Image blank(int columns, int rows) {
    return holdsInts() ? ofInts(columns, rows, channels()) : ofFloats(columns, rows, channels());
  }

  /** Copies a row to a picture of the same width and kind. */
  void copyRow(int y, Image target, int targetY) {
    for (int channel = 0; channel < floats.length; channel++) {
      System.arraycopy(floats[channel], y * width, target.floats[channel], targetY * width, width);
    }
    for (int channel = 0; channel < ints.length; channel++) {
      System.arraycopy(ints[channel], y * width, target.ints[channel], targetY * width, width);
    }
  }

  /** The same picture with each int as the float of that value. */
  public Image toFloats() {
    return toFloats(1);
  }

  /** The same picture in floats, on the scale where 1 is white. */
  public Image toFractions() {
    return toFloats((float) Integer.MAX_VALUE);
  }

  private Image toFloats(float white) {
    if (!holdsInts()) {
      return this;
    }
    Image copy = ofFloats(width, height, ints.length);
    for (int channel = 0; channel < ints.length; channel++) {
      for (int i = 0; i < ints[channel].length; i++) {
        copy.floats[channel][i] = (float) ints[channel][i] / white;
      }
    }
    return copy;
  }
}
