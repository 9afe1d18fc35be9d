package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Span;

/** Hears which overload each call means. */
public interface CallListener {
  default void resolved(Span call, FunctionEntity function) {}
}
