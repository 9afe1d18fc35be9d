package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Root;

/** A scalar that the host knows before a launch. */
public sealed interface KnownScalar {
  record Fixed(Constant value) implements KnownScalar {}

  /** A cell of an interactive parameter, or an answer to an earlier {@link Question}. */
  record Cell(Root root, int index) implements KnownScalar {}
}
