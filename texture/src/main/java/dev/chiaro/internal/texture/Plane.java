package dev.chiaro.internal.texture;

import dev.chiaro.internal.runtime.image.ImageLayout;
import org.jspecify.annotations.Nullable;

/**
 * One MIP level of an image, or one slice of a volume. Reading takes no lock: a tile is immutable,
 * and one that is evicted stays good for the threads that hold it.
 */
final class Plane {
  /** The plane of an image that cannot be read. */
  static final Plane BROKEN = new Plane(0, 0, (_, _) -> Tile.BROKEN);

  /** Gets a tile that is not in memory, by its column and row of tiles. */
  @FunctionalInterface
  interface Loader {
    Tile load(int column, int row);
  }

  final int width;
  final int height;
  private final int columns;
  private final Loader loader;
  private final @Nullable Tile[] tiles;
  private final @Nullable Tile[] poles = new Tile[2];

  Plane(int width, int height, Loader loader) {
    this.width = width;
    this.height = height;
    this.loader = loader;
    columns = Math.ceilDiv(width, Tile.SIDE);
    tiles = new Tile[columns * Math.ceilDiv(height, Tile.SIDE)];
  }

  /** The tile that holds a texel. Any coordinates are safe. */
  Tile tileAt(int x, int y) {
    if (Integer.compareUnsigned(x, width) >= 0 || Integer.compareUnsigned(y, height) >= 0) {
      return outside(x, y);
    }
    Tile tile = tiles[(y >> Tile.SHIFT) * columns + (x >> Tile.SHIFT)];
    if (tile == null) {
      return loader.load(x >> Tile.SHIFT, y >> Tile.SHIFT);
    }
    // Writing each time would bounce the tile between the processors' caches.
    if (!tile.isUsed) {
      tile.isUsed = true;
    }
    return tile;
  }

  @Nullable Tile resident(int column, int row) {
    return tiles[row * columns + column];
  }

  void put(int column, int row, @Nullable Tile tile) {
    tiles[row * columns + column] = tile;
  }

  private Tile outside(int x, int y) {
    if (width == 0) {
      return Tile.BROKEN;
    } else if (x != 0 || (y != ImageLayout.NORTH_POLE && y != ImageLayout.SOUTH_POLE)) {
      return Tile.BLACK;
    }
    int pole = y == ImageLayout.NORTH_POLE ? 0 : 1;
    Tile mean = poles[pole];
    if (mean == null) {
      mean = meanOfRow(pole * (height - 1));
      poles[pole] = mean;
    }
    return mean;
  }

  private Tile meanOfRow(int y) {
    float[] mean = new float[tileAt(0, y).channels];
    for (int x = 0; x < width; x++) {
      Tile tile = tileAt(x, y);
      if (tile == Tile.BROKEN) {
        return tile;
      }
      for (int channel = 0; channel < mean.length; channel++) {
        mean[channel] += tile.get(tile.index(x, y), channel);
      }
    }
    for (int channel = 0; channel < mean.length; channel++) {
      mean[channel] /= width;
    }
    return Tile.single(mean);
  }
}
