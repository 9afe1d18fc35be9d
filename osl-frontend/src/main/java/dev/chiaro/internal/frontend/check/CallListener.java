package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Span;

/** Hears which overload each call means, and which variable each name. */
public interface CallListener {
  default void resolved(Span call, FunctionEntity function) {}

  default void resolved(Span name, VariableEntity variable) {}
}
