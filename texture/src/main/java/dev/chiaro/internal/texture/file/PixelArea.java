package dev.chiaro.internal.texture.file;

/** A rectangle of texels. */
public record PixelArea(int x, int y, int width, int height) {
  public static PixelArea of(int width, int height) {
    return new PixelArea(0, 0, width, height);
  }

  /** The first column past it. */
  public int right() {
    return x + width;
  }

  /** The first row past it. */
  public int bottom() {
    return y + height;
  }

  public long size() {
    return (long) width * height;
  }

  /** The least area of whole blocks that holds this one, cut to a level's size. */
  PixelArea inBlocks(PixelArea block, PixelArea level) {
    int left = x / block.width * block.width;
    int top = y / block.height * block.height;
    long right = (long) Math.ceilDiv(right(), block.width) * block.width;
    long bottom = (long) Math.ceilDiv(bottom(), block.height) * block.height;
    return new PixelArea(
        left,
        top,
        (int) Math.min(right, level.width) - left,
        (int) Math.min(bottom, level.height) - top);
  }

  public boolean contains(PixelArea other) {
    return x <= other.x && y <= other.y && other.right() <= right() && other.bottom() <= bottom();
  }
}
