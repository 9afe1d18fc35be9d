package dev.chiaro.internal.texture.write;

import org.jspecify.annotations.Nullable;

/**
 * One of the bands of rows that a frame is split into.
 *
 * @param index from 1, at the top, to {@code count}
 */
public record Band(int index, int count) {
  public static final Band WHOLE = new Band(1, 1);

  /** Reads {@code I/N}, or returns null if that is not a tile. */
  public static @Nullable Band parse(String text) {
    if (!text.matches("[0-9]{1,9}/[0-9]{1,9}")) {
      return null;
    }
    String[] parts = text.split("/", 2);
    Band tile = new Band(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
    return tile.index >= 1 && tile.index <= tile.count ? tile : null;
  }

  /** Its top row in a frame of this height. */
  public int firstRow(int height) {
    return (int) ((index - 1L) * height / count);
  }

  public int rows(int height) {
    return (int) ((long) index * height / count) - firstRow(height);
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
