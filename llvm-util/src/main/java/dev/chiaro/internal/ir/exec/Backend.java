package dev.chiaro.internal.ir.exec;

import dev.chiaro.internal.ir.IrModule;
import java.util.function.Supplier;

/** A way to run IR. All back ends give the same bits. */
public interface Backend {
  /** Compiles a scalar module that has been through a default pipeline, and leaves it unchanged. */
  Executable compile(IrModule module);

  /** The same, for a caller that can say more of the module to a back end that asks. */
  default Executable compile(IrModule module, Supplier<Outline> outline) {
    return compile(module);
  }
}
