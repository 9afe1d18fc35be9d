package dev.chiaro.internal.renderer.shading;

import dev.chiaro.Needs;
import dev.chiaro.ShaderGroup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Points that wait to be shaded, sorted by material. A ray type holds for a whole batch, so a
 * material whose group asks for it has a bin for each.
 */
public final class HitQueue {
  /** Hits that can be shaded together, each with a number by which its sender knows it. */
  static final class Bin {
    final int material;
    final RayType type;
    Hit[] hits = new Hit[64];
    int[] owners = new int[64];
    int size;

    Bin(int material, RayType type) {
      this.material = material;
      this.type = type;
    }
  }

  private final List<Map<RayType, Bin>> bins = new ArrayList<>();
  private final boolean[] asksRayType;
  private final List<Bin> filled = new ArrayList<>();

  HitQueue(List<@Nullable ShaderGroup> groups) {
    asksRayType = new boolean[groups.size()];
    for (ShaderGroup group : groups) {
      asksRayType[bins.size()] =
          group != null && !group.needs().lookups(Needs.Kind.RAY_TYPE).isEmpty();
      bins.add(new EnumMap<>(RayType.class));
    }
  }

  public void add(int material, int owner, Hit hit) {
    RayType type = asksRayType[material] ? hit.beam().type() : RayType.CAMERA;
    Bin bin = bins.get(material).get(type);
    if (bin == null) {
      bin = new Bin(material, type);
      bins.get(material).put(type, bin);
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
      // Hits that stayed here would outlive a collection or two.
      Arrays.fill(bin.hits, 0, bin.size, null);
      bin.size = 0;
    }
    filled.clear();
  }
}
