package dev.chiaro.internal.runtime.scalar;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Where a module's roots, externals and shared values stand in a {@link CallFrame}. */
final class FrameLayout {
  private final List<Root> roots;
  private final List<Extern> externs;
  private final Map<Root, Integer> bases = new HashMap<>();
  private final Map<Extern, Integer> externIndices = new HashMap<>();
  private final List<BulkCall> bulkCalls = new ArrayList<>();
  private int cells;
  private int columns;

  FrameLayout(IrModule module) {
    roots = module.roots();
    externs = module.externs();
    for (Root root : roots) {
      if (root.space().isInterface()) {
        bases.put(root, columns);
        columns += root.layout().cells();
      } else {
        bases.put(root, reserve(root.layout().cells()));
      }
    }
    externs.forEach(extern -> externIndices.put(extern, externIndices.size()));
  }

  /** Sets cells aside and gives the first. Without recursion, one place for each is enough. */
  int reserve(int count) {
    int first = cells;
    cells = Math.addExact(cells, count);
    return first;
  }

  /** The root's first column if the host sees it, and otherwise its first cell. */
  int base(Root root) {
    return Objects.requireNonNull(bases.get(root));
  }

  int index(Extern extern) {
    return Objects.requireNonNull(externIndices.get(extern));
  }

  /** Returns the call's index among {@link #bulkCalls}. */
  int add(BulkCall call) {
    bulkCalls.add(call);
    return bulkCalls.size() - 1;
  }

  List<BulkCall> bulkCalls() {
    return bulkCalls;
  }

  List<Root> roots() {
    return roots;
  }

  List<Extern> externs() {
    return externs;
  }

  int cells() {
    return cells;
  }

  int columns() {
    return columns;
  }
}
