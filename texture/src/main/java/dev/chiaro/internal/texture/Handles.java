package dev.chiaro.internal.texture;

import dev.chiaro.internal.runtime.image.ImageFault;
import dev.chiaro.internal.runtime.image.ImageLayout;
import dev.chiaro.internal.texture.file.SampleFormat;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The images that shaders know by number. Reading takes no lock. */
final class Handles {
  /** One that cannot be read has no planes and no channels, and a UDIM set has only tiles. */
  static final class Image {
    private final Plane[] planes;
    private final int channels;
    private final SampleFormat format;
    private final Supplier<@Nullable ImageFault> fault;
    private final Supplier<Map<UdimSet.Cell, ImageLayout>> tiles;

    Image(Plane[] planes, int channels, SampleFormat format, Supplier<@Nullable ImageFault> fault) {
      this(planes, channels, format, fault, Map::of);
    }

    private Image(
        Plane[] planes,
        int channels,
        SampleFormat format,
        Supplier<@Nullable ImageFault> fault,
        Supplier<Map<UdimSet.Cell, ImageLayout>> tiles) {
      this.tiles = tiles;
      this.planes = planes;
      this.channels = channels;
      this.format = format;
      this.fault = fault;
    }

    static Image unreadable(@Nullable ImageFault fault) {
      return new Image(new Plane[0], 0, SampleFormat.FLOAT, () -> fault);
    }

    static Image set(Supplier<Map<UdimSet.Cell, ImageLayout>> tiles) {
      return new Image(new Plane[0], 0, SampleFormat.FLOAT, () -> null, tiles);
    }

    /** Opens all the tiles of a set. */
    Map<UdimSet.Cell, ImageLayout> tiles() {
      return tiles.get();
    }

    int planeCount() {
      return planes.length;
    }

    /** Any index is safe. */
    Plane plane(int index) {
      return index >= 0 && index < planes.length ? planes[index] : Plane.BROKEN;
    }

    int channels() {
      return channels;
    }

    SampleFormat format() {
      return format;
    }

    @Nullable ImageFault fault() {
      return fault.get();
    }
  }

  /** The first is that of {@link ImageLayout#GAP}, and so are those not yet given out. */
  private volatile Image[] images = {Image.unreadable(null)};

  private int count = 1;

  synchronized int add(Image image) {
    Image[] table = images;
    if (count == table.length) {
      table = Arrays.copyOf(table, 2 * count);
      Arrays.fill(table, count, table.length, table[ImageLayout.GAP]);
    }
    table[count] = image;
    images = table;
    return count++;
  }

  /** Lets an image go. Its handle is not given out again, since threads may have copies by it. */
  synchronized void retire(int handle) {
    Image[] table = images;
    table[handle] = table[ImageLayout.GAP];
    images = table;
  }

  /** Any handle is safe. */
  Image image(int handle) {
    Image[] table = images;
    return table[handle >= 0 && handle < table.length ? handle : ImageLayout.GAP];
  }
}
