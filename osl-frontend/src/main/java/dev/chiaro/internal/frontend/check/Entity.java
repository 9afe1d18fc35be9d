package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Span;
import org.jspecify.annotations.Nullable;

/** Something that a name can mean. */
sealed interface Entity permits VariableEntity, FunctionEntity, Struct {
  String name();

  /** Returns where it was declared, or null if the compiler itself declares it. */
  @Nullable Span span();
}
