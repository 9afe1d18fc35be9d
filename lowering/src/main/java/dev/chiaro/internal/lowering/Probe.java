package dev.chiaro.internal.lowering;

import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.lowering.code.CodeFrame;
import dev.chiaro.internal.lowering.code.Site;

/** Lets a tool add code of its own to the layers of a group as they are lowered. */
public interface Probe {
  Probe NONE = new Probe() {};

  default void enterLayer(CodeFrame frame) {}

  default void exitLayer(CodeFrame frame) {}

  /** Comes before an op that is not control flow. */
  default void before(Site site) {}

  default void after(Site site) {}

  /** Comes before a branch or a loop acts on its condition, which is a bool. */
  default void tested(Site site, IrValue condition) {}
}
