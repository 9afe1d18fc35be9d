package dev.chiaro.internal.runtime.image;

/**
 * The layout of an atlas: images in one block of 32-bit words, in which a place is the index of a
 * word. It starts with a count of handles, and the place of each one's record or 0. Renderers rely
 * on it, so it never changes.
 */
public final class AtlasLayout {
  public static final int DIRECTORY = 1;

  // The record of an image, which ends with those of its levels or slices.
  public static final int FORMAT = 0;
  public static final int CHANNELS = 1;
  public static final int PLANES = 2;

  // The formats. Each code's low byte is the size of a sample.
  public static final int UINT8 = 1;
  public static final int UINT16 = 2;
  public static final int HALF = 0x102;
  public static final int FLOAT = 0x104;

  // The record of a plane. Its poles are two texels of floats.
  public static final int WIDTH = 0;
  public static final int TEXELS = 1;
  public static final int POLES = 2;
  public static final int PLANE_WORDS = 3;

  // The record of a UDIM set, which ends with the place of each cell's layout, row by row.
  public static final int COLUMNS = 0;
  public static final int ROWS = 1;
  public static final int GAP = 2;
  public static final int CELLS = 3;

  private AtlasLayout() {}
}
