package dev.chiaro.internal.texture;

import dev.chiaro.internal.runtime.image.ImageFault;
import dev.chiaro.internal.runtime.image.ImageLayout;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The images that shaders know by number. Reading takes no lock. */
final class Handles {
  private record Entry(Plane[] planes, Supplier<@Nullable ImageFault> fault) {}

  private static final Plane[] NO_PLANES = {};

  private volatile Entry[] entries = new Entry[16];
  private int count;

  Handles() {
    // The first handle is ImageLayout.GAP, and those not yet given out read the same.
    Arrays.fill(entries, new Entry(NO_PLANES, () -> null));
    count = 1;
  }

  synchronized int add(Plane[] planes, Supplier<@Nullable ImageFault> fault) {
    Entry[] table = entries;
    if (count == table.length) {
      table = Arrays.copyOf(table, 2 * count);
      Arrays.fill(table, count, table.length, table[ImageLayout.GAP]);
    }
    table[count] = new Entry(planes, fault);
    entries = table;
    return count++;
  }

  int addUnreadable(@Nullable ImageFault fault) {
    return add(NO_PLANES, () -> fault);
  }

  /** Any numbers are safe. */
  Plane plane(int image, int index) {
    Plane[] planes = entry(image).planes;
    return index >= 0 && index < planes.length ? planes[index] : Plane.BROKEN;
  }

  @Nullable ImageFault fault(int image) {
    return entry(image).fault.get();
  }

  private Entry entry(int image) {
    Entry[] table = entries;
    return table[image >= 0 && image < table.length ? image : ImageLayout.GAP];
  }
}
