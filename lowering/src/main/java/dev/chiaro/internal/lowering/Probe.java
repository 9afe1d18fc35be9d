package dev.chiaro.internal.lowering;

import dev.chiaro.internal.lowering.code.Frame;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.ir.Value;

/** Lets a tool add code of its own to the layers of a group as they are lowered. */
public interface Probe {
  Probe NONE = new Probe() {};

  default void enterLayer(Frame frame) {}

  default void exitLayer(Frame frame) {}

  /** Comes before an op that is not control flow. */
  default void before(Site site) {}

  default void after(Site site) {}

  /** Comes before a branch or a loop acts on its condition, which is a bool. */
  default void tested(Site site, Value condition) {}
}
