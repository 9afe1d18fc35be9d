package dev.chiaro.internal.texture;

import dev.chiaro.internal.texture.file.PixelArea;
import dev.chiaro.internal.texture.file.SampleFormat;
import org.jspecify.annotations.Nullable;

/** Makes a tile of a MIP level that the file lacks, by interpolating the level before it. */
final class Halving {
  private Halving() {}

  /** Returns {@link Tile#BROKEN} if a tile that it needs is. */
  static Tile of(Plane fine, Plane coarse, PixelArea area, SampleFormat format, int channels) {
    float[] samples = new float[area.width() * area.height() * channels];
    // Tiles are held while they are needed, so that a small budget cannot take them away.
    int left = (int) source(area.x(), coarse.width, fine.width) / Tile.SIDE;
    int top = (int) source(area.y(), coarse.height, fine.height) / Tile.SIDE;
    @Nullable Tile[][] held = new Tile[4][4];
    int next = 0;
    for (int y = area.y(); y < area.bottom(); y++) {
      double t = source(y, coarse.height, fine.height);
      for (int x = area.x(); x < area.right(); x++, next += channels) {
        double s = source(x, coarse.width, fine.width);
        for (int corner = 0; corner < 4; corner++) {
          int column = Math.min((int) s + (corner & 1), fine.width - 1);
          int row = Math.min((int) t + (corner >> 1), fine.height - 1);
          Tile tile = held[row / Tile.SIDE - top][column / Tile.SIDE - left];
          if (tile == null) {
            tile = fine.tileAt(column, row);
            held[row / Tile.SIDE - top][column / Tile.SIDE - left] = tile;
          }
          if (tile == Tile.BROKEN) {
            return tile;
          }
          float weight = share(s, corner & 1) * share(t, corner >> 1);
          int index = tile.index(column, row);
          for (int channel = 0; channel < channels && weight > 0; channel++) {
            samples[next + channel] += weight * tile.get(index, channel);
          }
        }
      }
    }
    return Tile.of(format, channels, area, samples);
  }

  /** Where a texel's centre lies in the finer level, whose own centres are whole numbers. */
  private static double source(int texel, int size, int fineSize) {
    return (texel + 0.5) * fineSize / size - 0.5;
  }

  private static float share(double position, int side) {
    float along = (float) (position - (int) position);
    return side == 0 ? 1 - along : along;
  }
}
