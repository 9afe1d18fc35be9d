package dev.chiaro.internal.renderer.closure;

import dev.chiaro.ClosureType;
import dev.chiaro.internal.renderer.kernel.ClosureKind;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A closure that some sites of a batch have. Its columns hold its weight, and then its parameters.
 * Strings are left out, but for {@code microfacet}'s, which comes last and says whether it is GGX.
 */
final class ClosureNode {
  /** A layer's weight, and the kernel's own notes. */
  private static final int LAYER_COLUMNS = 15;

  final ClosureType type;
  final ClosureKind kind;

  /**
   * For a layer, the closures of its top and of its base, in the order in which they are summed.
   */
  final List<SortedMap<Integer, ClosureNode>> parts = List.of(new TreeMap<>(), new TreeMap<>());

  /** That of its weight, once a {@link LobeProgram} has placed it. */
  int column;

  private final int[] offsets;

  ClosureNode(ClosureType type) {
    this.type = type;
    kind = ClosureKind.of(type);
    offsets = new int[type.parameterCount() + 1];
    offsets[0] = 3;
    for (int i = 0; i < type.parameterCount(); i++) {
      offsets[i + 1] = offsets[i] + (isNumeric(i) ? type.parameterType(i).components() : 0);
    }
  }

  boolean isNumeric(int parameter) {
    return type.parameterType(parameter).holdsFloats() || type.parameterType(parameter).holdsInts();
  }

  int columnOf(int parameter) {
    return column + offsets[parameter];
  }

  int ggxColumn() {
    return columnOf(type.parameterCount());
  }

  int columns() {
    return kind == ClosureKind.LAYER ? LAYER_COLUMNS : offsets[type.parameterCount()] + 1;
  }
}
