package dev.chiaro.internal.texture;

import dev.chiaro.internal.lowering.service.ImageOps;
import dev.chiaro.internal.runtime.image.AtlasLayout;
import dev.chiaro.internal.runtime.image.AtlasSource;
import dev.chiaro.internal.runtime.image.ImageLayout;
import dev.chiaro.internal.texture.file.PixelArea;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Copies whole images, a tile at a time, into the block that {@link AtlasLayout} describes. */
final class Atlas {
  record Source(Handles handles) implements AtlasSource {
    @Override
    public Map<Integer, Long> words(Set<Integer> images) {
      Map<Integer, Long> words = new TreeMap<>();
      for (int handle : images) {
        Handles.Image image = handles.image(handle);
        words.put(handle, Atlas.words(image));
        for (ImageLayout tile : image.tiles().get().values()) {
          words.put(tile.image(), Atlas.words(handles.image(tile.image())));
        }
      }
      return words;
    }

    @Override
    public boolean write(int handle, int place, MemorySegment to) {
      Handles.Image image = handles.image(handle);
      Atlas atlas = new Atlas(to, place);
      return (image.tiles().get().isEmpty()
              ? atlas.addImage(image)
              : atlas.addSet(image.tiles().get()))
          != 0;
    }
  }

  private static final int LAYOUT_WORDS = ImageOps.LAYOUT_INTS + ImageOps.LAYOUT_FLOATS;

  private final MemorySegment memory;

  /** The place of the memory's first word, and of its first free one. */
  private final int start;

  private int used;

  private Atlas(MemorySegment memory, int start) {
    this.memory = memory;
    this.start = start;
    used = start;
  }

  private static long words(Handles.Image image) {
    Map<UdimSet.Cell, ImageLayout> tiles = image.tiles().get();
    if (!tiles.isEmpty()) {
      return AtlasLayout.CELLS + grid(tiles).size() + (tiles.size() + 1L) * LAYOUT_WORDS;
    }
    long words = AtlasLayout.PLANES;
    for (int index = 0; index < image.planeCount(); index++) {
      words += AtlasLayout.PLANE_WORDS + 2L * image.channels() + words(image, image.plane(index));
    }
    return words;
  }

  private static long words(Handles.Image image, Plane plane) {
    return Math.ceilDiv((long) plane.width * plane.height * texelBytes(image), Integer.BYTES);
  }

  private static int texelBytes(Handles.Image image) {
    return image.channels() * image.format().bytes();
  }

  private static PixelArea grid(Map<UdimSet.Cell, ImageLayout> tiles) {
    return PixelArea.of(
        1 + tiles.keySet().stream().mapToInt(UdimSet.Cell::u).max().orElseThrow(),
        1 + tiles.keySet().stream().mapToInt(UdimSet.Cell::v).max().orElseThrow());
  }

  private int addSet(Map<UdimSet.Cell, ImageLayout> tiles) {
    PixelArea grid = grid(tiles);
    int record = take(AtlasLayout.CELLS + grid.size());
    int gap = addLayout(ImageLayout.missing(ImageLayout.GAP));
    set(record + AtlasLayout.COLUMNS, grid.width());
    set(record + AtlasLayout.ROWS, grid.height());
    set(record + AtlasLayout.GAP, gap);
    for (int cell = 0; cell < grid.size(); cell++) {
      ImageLayout tile = tiles.get(new UdimSet.Cell(cell % grid.width(), cell / grid.width()));
      set(record + AtlasLayout.CELLS + cell, tile == null ? gap : addLayout(tile));
    }
    return record;
  }

  private int addLayout(ImageLayout layout) {
    int[] words = new int[LAYOUT_WORDS];
    layout.store(words);
    int place = take(words.length);
    MemorySegment.copy(words, 0, memory, ValueLayout.JAVA_INT, 4L * (place - start), words.length);
    return place;
  }

  /** Returns 0 if the image cannot be read. */
  private int addImage(Handles.Image image) {
    int record = take(AtlasLayout.PLANES + (long) AtlasLayout.PLANE_WORDS * image.planeCount());
    set(record + AtlasLayout.CHANNELS, image.channels());
    set(
        record + AtlasLayout.FORMAT,
        switch (image.format()) {
          case UINT8 -> AtlasLayout.UINT8;
          case UINT16 -> AtlasLayout.UINT16;
          case HALF -> AtlasLayout.HALF;
          case FLOAT -> AtlasLayout.FLOAT;
        });
    for (int index = 0; index < image.planeCount(); index++) {
      Plane plane = image.plane(index);
      int texels = take(words(image, plane));
      if (!copy(plane, texelBytes(image), texels)) {
        return 0;
      }
      int entry = record + AtlasLayout.PLANES + AtlasLayout.PLANE_WORDS * index;
      set(entry + AtlasLayout.WIDTH, plane.width);
      set(entry + AtlasLayout.TEXELS, texels);
      set(entry + AtlasLayout.POLES, used);
      for (int pole : new int[] {ImageLayout.NORTH_POLE, ImageLayout.SOUTH_POLE}) {
        for (int channel = 0; channel < image.channels(); channel++) {
          set(take(1), Float.floatToRawIntBits(plane.tileAt(0, pole).get(0, channel)));
        }
      }
    }
    return image.planeCount() == 0 ? 0 : record;
  }

  private boolean copy(Plane plane, int texelBytes, int place) {
    for (int top = 0; top < plane.height; top += Tile.SIDE) {
      for (int x = 0; x < plane.width; x += Tile.SIDE) {
        Tile tile = plane.tileAt(x, top);
        if (tile == Tile.BROKEN) {
          return false;
        }
        int row = tile.width * texelBytes;
        for (int y = top; y < Math.min(top + Tile.SIDE, plane.height); y++) {
          long to = 4L * (place - start) + ((long) y * plane.width + x) * texelBytes;
          MemorySegment.copy(tile.bytes(), (y - top) * row, memory, ValueLayout.JAVA_BYTE, to, row);
        }
      }
    }
    return true;
  }

  private int take(long words) {
    int place = used;
    used = Math.toIntExact(used + words);
    return place;
  }

  private void set(int place, int value) {
    memory.setAtIndex(ValueLayout.JAVA_INT, place - start, value);
  }
}
