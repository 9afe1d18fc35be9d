package dev.chiaro.internal.lowering.group;

import dev.chiaro.internal.bytes.ByteString;
import java.util.List;
import java.util.Set;

/**
 * A shader group. Names may be empty.
 *
 * @param entryLayers the layers that shading runs, in that order; if there are none, it runs the
 *     layers that are not lazy and then the last one
 * @param differentiated the output roots whose derivatives are outputs too
 */
public record GroupSpec(
    ByteString name,
    List<Layer> layers,
    List<Integer> entryLayers,
    Set<String> differentiated,
    LoweringOptions options) {
  public GroupSpec {
    layers = List.copyOf(layers);
    entryLayers = List.copyOf(entryLayers);
    differentiated = Set.copyOf(differentiated);
  }

  public Layer layer(int index) {
    return layers.get(index);
  }
}
