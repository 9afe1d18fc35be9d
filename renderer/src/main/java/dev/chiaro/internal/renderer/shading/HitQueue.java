package dev.chiaro.internal.renderer.shading;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Points that wait to be shaded, sorted by material. */
public final class HitQueue {
  /** Hits that can be shaded together, each with a number by which its sender knows it. */
  static final class Bin {
    final int material;

    Hit[] hits = new Hit[64];
    int[] owners = new int[64];
    int size;

    Bin(int material) {
      this.material = material;
    }
  }

  private final @Nullable Bin[] bins;
  private final List<Bin> filled = new ArrayList<>();

  HitQueue(int materials) {
    bins = new Bin[materials];
  }

  public void add(int material, int owner, Hit hit) {
    Bin bin = bins[material];
    if (bin == null) {
      bin = new Bin(material);
      bins[material] = bin;
    }
    if (bin.size == 0) {
      filled.add(bin);
    } else if (bin.size == bin.hits.length) {
      bin.hits = Arrays.copyOf(bin.hits, 2 * bin.size);
      bin.owners = Arrays.copyOf(bin.owners, 2 * bin.size);
    }
    bin.hits[bin.size] = hit;
    bin.owners[bin.size++] = owner;
  }

  /** Hands over each bin that has hits, and empties it. */
  void drain(Consumer<Bin> consumer) {
    for (Bin bin : filled) {
      consumer.accept(bin);
      // Clearing the array lets the hits die young, which is cheaper for the garbage collector.
      Arrays.fill(bin.hits, 0, bin.size, null);
      bin.size = 0;
    }
    filled.clear();
  }
}
