package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.Set;

/**
 * Removes dead code across functions: stores that no function reads, calls that are then left
 * without effect, and functions that the entry no longer reaches.
 */
public final class RemoveDeadLayers implements Pass.OfModule {
  /** Each round can expose more. The bound keeps the pass linear on a long chain of dead layers. */
  private static final int MOST_ROUNDS = 6;

  @Override
  @SuppressWarnings("ReferenceEquality") // An unchanged function is the same object.
  public void run(PassContext context) {
    IrModule module = context.module();
    boolean changed = true;
    for (int round = 0; changed && round < MOST_ROUNDS; round++) {
      module.removeUnreached();
      context.invalidate(Set.of());
      changed = false;
      for (Function function : module.functions()) {
        Function pruned = new RemoveDeadCode().run(function, context);
        changed |= pruned != function;
        module.put(pruned);
      }
      changed &= module.roots().stream().anyMatch(root -> root.space() == Space.GROUP);
    }
    module.removeUnreached();
  }
}
