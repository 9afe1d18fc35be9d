package dev.chiaro.internal.texture;

import dev.chiaro.internal.ir.exec.WindowService;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One thread's copies of the tiles that it reads most, in memory that its machine code can read.
 * Since they are copies, the shared cache may evict any tile at any time. When the window is full
 * it is emptied.
 *
 * <p>The library's {@code mirror.h} reads it. It starts with a word for each image's handle: 0, or
 * the number given to its first plane, its channels and its format. A hash table of tiles follows.
 * An entry is a <em>tag</em>, which is the plane's number, the row and the column, and then the
 * offset of the texels. Their rows are always 64 texels apart.
 */
final class TexelMirror {
  private static final int IMAGES = 1 << 17;
  private static final int TABLE = Integer.BYTES * IMAGES;
  private static final int SLOT_BITS = 13;
  private static final int TEXELS = TABLE + (Long.BYTES << SLOT_BITS);

  /** The last number of twelve bits is left out, since the tags of negative rows have it. */
  private static final int PLANES = (1 << 12) - 1;

  /** Copying a tile costs about as much as serving this many of its texels one by one. */
  private static final int MISSES_BEFORE_COPY = 32;

  private final ByteBuffer window;

  /** The handles that have words, and the offsets of the tiles that were copied, by tag. */
  private final List<Integer> images = new ArrayList<>();

  private final Map<Integer, Integer> copies = new HashMap<>();

  /** For each entry, the last tag that was missed there, and how often. */
  private final int[] missed = new int[1 << SLOT_BITS];

  private final byte[] misses = new byte[missed.length];
  private int nextPlane = 1;
  private int end = TEXELS;

  TexelMirror(ByteBuffer window) {
    this.window = window;
  }

  /** Notes that a readable image had to be asked for a texel, which lies in that tile. */
  void missed(int handle, Handles.Image image, int level, int x, int y, Tile tile) {
    int texelBytes = image.channels() * image.format().bytes();
    boolean fits =
        handle < IMAGES - 1
            && image.planeCount() < PLANES
            && texelBytes * Tile.SIDE * Tile.SIDE < WindowService.BYTES / 8;
    if (!fits) {
      return;
    }
    int plane = firstPlane(handle, image) + level;
    if ((x | y) < 0 || tile.width == 0) {
      return;
    }
    int tag = plane << 20 | (y >> Tile.SHIFT) << 10 | x >> Tile.SHIFT;
    int slot = (tag * 0x9e3779b1) >>> (Integer.SIZE - SLOT_BITS);
    misses[slot] = (byte) (missed[slot] == tag ? misses[slot] + 1 : 1);
    missed[slot] = tag;
    if (misses[slot] < MISSES_BEFORE_COPY) {
      return;
    }
    misses[slot] = 0;
    if (!copies.containsKey(tag) && !copy(tag, tile, texelBytes)) {
      empty();
      return;
    }
    window.putInt(TABLE + Long.BYTES * slot, tag);
    window.putInt(
        TABLE + Long.BYTES * slot + Integer.BYTES, Objects.requireNonNull(copies.get(tag)));
  }

  private int firstPlane(int handle, Handles.Image image) {
    if (window.getInt(Integer.BYTES * handle) == 0) {
      if (nextPlane + image.planeCount() > PLANES) {
        empty();
      }
      int format =
          switch (image.format()) {
            case UINT8 -> 0;
            case UINT16 -> 1;
            case HALF -> 2;
            case FLOAT -> 3;
          };
      window.putInt(Integer.BYTES * handle, nextPlane << 13 | image.channels() << 2 | format);
      nextPlane += image.planeCount();
      images.add(handle);
    }
    return window.getInt(Integer.BYTES * handle) >>> 13;
  }

  /** Returns false if there is no room. */
  private boolean copy(int tag, Tile tile, int texelBytes) {
    int pitch = Tile.SIDE * texelBytes;
    int row = tile.width * texelBytes;
    if (end + pitch * tile.height > WindowService.BYTES) {
      return false;
    }
    if (row == pitch) {
      window.put(end, tile.bytes(), 0, row * tile.height);
    } else {
      for (int y = 0; y < tile.height; y++) {
        window.put(end + y * pitch, tile.bytes(), y * row, row);
      }
    }
    copies.put(tag, end);
    end += pitch * tile.height;
    return true;
  }

  private void empty() {
    images.forEach(handle -> window.putInt(Integer.BYTES * handle, 0));
    images.clear();
    copies.clear();
    window.put(TABLE, new byte[TEXELS - TABLE]);
    nextPlane = 1;
    end = TEXELS;
  }
}
