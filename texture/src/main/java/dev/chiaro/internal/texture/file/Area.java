package dev.chiaro.internal.texture.file;

/** A rectangle of texels. */
public record Area(int x, int y, int width, int height) {
  public static Area of(int width, int height) {
    return new Area(0, 0, width, height);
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

  public boolean contains(Area other) {
    return x <= other.x && y <= other.y && other.right() <= right() && other.bottom() <= bottom();
  }
}
