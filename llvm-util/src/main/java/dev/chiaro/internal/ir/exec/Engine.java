package dev.chiaro.internal.ir.exec;

import dev.chiaro.internal.ir.IrModule;
import java.util.List;
import java.util.function.Supplier;

/** A way to run IR. All back ends give the same bits. */
public interface Engine {
  /** Compiles a scalar module that has been through a default pipeline, and leaves it unchanged. */
  Executable compile(IrModule module);

  /** A back end that is quicker for a run of up to so many points. */
  record Narrower(int mostPoints, Engine backend) {}

  /** The narrowest comes first. */
  default List<Narrower> narrower() {
    return List.of();
  }

  /** Whether its code calls services as it runs. A GPU's cannot, and has its own stand-ins. */
  default boolean callsServices() {
    return true;
  }

  /**
   * The same as the first, for a caller that can say more of the module to a back end that asks.
   */
  default Executable compile(IrModule module, Supplier<Outline> outline) {
    return compile(module);
  }
}
