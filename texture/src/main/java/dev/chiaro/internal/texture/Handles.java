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
  /**
   * One that cannot be read has no planes and no channels, and a UDIM set has only tiles.
   *
   * @param tiles opens all the tiles of a set
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Image(
      Plane[] planes,
      int channels,
      SampleFormat format,
      Supplier<@Nullable ImageFault> fault,
      Supplier<Map<UdimSet.Cell, ImageLayout>> tiles) {
    static Image unreadable(@Nullable ImageFault fault) {
      return new Image(new Plane[0], 0, SampleFormat.FLOAT, () -> fault, Map::of);
    }

    static Image set(Supplier<Map<UdimSet.Cell, ImageLayout>> tiles) {
      return new Image(new Plane[0], 0, SampleFormat.FLOAT, () -> null, tiles);
    }

    int planeCount() {
      return planes.length;
    }

    /** Any index is safe. */
    Plane plane(int index) {
      return index >= 0 && index < planes.length ? planes[index] : Plane.BROKEN;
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
