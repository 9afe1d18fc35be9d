package dev.chiaro.internal.passes.manager;

import dev.chiaro.internal.ir.Function;
import java.util.Set;

/** A transformation of IR. A pass holds only its options, so one instance serves any thread. */
public sealed interface Pass {
  /** The module analyses that stay valid even when the pass changes something. */
  default Set<Analysis.OfModule<?>> preserves() {
    return Set.of();
  }

  /** Whether back ends depend on the pass, so that bisecting must not skip it. */
  default boolean isRequired() {
    return false;
  }

  /** Adds, replaces and removes the functions of the context's module. */
  non-sealed interface OfModule extends Pass {
    void run(PassContext context);
  }

  /**
   * Rewrites one function and keeps its signature. It adds no effect and no use of a root, so the
   * module analyses stay safe while the other functions take their turn.
   */
  non-sealed interface OfFunction extends Pass {
    /** The new function, or the same object if there was nothing to do. */
    Function run(Function function, PassContext context);
  }
}
