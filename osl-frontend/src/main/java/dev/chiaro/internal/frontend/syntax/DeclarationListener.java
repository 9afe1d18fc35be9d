package dev.chiaro.internal.frontend.syntax;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.preprocess.Token;

/** Hears of each name as soon as it is parsed, so also of those in code with syntax errors. */
public interface DeclarationListener {
  /** A field belongs to the last struct, and a parameter to the last shader or function. */
  enum Role {
    SHADER,
    STRUCT,
    FIELD,
    FUNCTION,
    LOCAL_FUNCTION,
    PARAMETER,
    OUTPUT_PARAMETER,
    VARIABLE
  }

  /** The type of a function is that of its result. */
  default void declared(Role role, OslType type, Token name) {}
}
