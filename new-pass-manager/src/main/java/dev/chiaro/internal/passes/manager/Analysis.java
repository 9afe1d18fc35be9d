package dev.chiaro.internal.passes.manager;

import dev.chiaro.internal.ir.Function;

/** Computes a fact, which a {@link PassContext} caches under the analysis object. */
public sealed interface Analysis {
  /** Cached until a pass that does not preserve it changes the module. */
  @FunctionalInterface
  non-sealed interface OfModule<T> extends Analysis {
    T compute(PassContext context);
  }

  /** Cached until its function is replaced, or any module analysis is dropped. */
  @FunctionalInterface
  non-sealed interface OfFunction<T> extends Analysis {
    T compute(Function function, PassContext context);
  }
}
