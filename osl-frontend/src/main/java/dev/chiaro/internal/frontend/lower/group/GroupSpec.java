package dev.chiaro.internal.frontend.lower.group;

import java.util.List;

/**
 * A shader group. Names are byte strings, and may be empty.
 *
 * @param entryLayers the layers that shading runs, in that order; if there are none, it runs the
 *     layers that are not lazy and then the last one
 */
public record GroupSpec(
    String name, List<Layer> layers, List<Integer> entryLayers, LoweringOptions options) {
  public GroupSpec {
    layers = List.copyOf(layers);
    entryLayers = List.copyOf(entryLayers);
  }

  public Layer layer(int index) {
    return layers.get(index);
  }
}
