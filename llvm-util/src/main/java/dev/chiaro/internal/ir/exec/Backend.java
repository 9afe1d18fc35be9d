package dev.chiaro.internal.ir.exec;

import dev.chiaro.internal.ir.IrModule;

/** A way to run IR. All back ends give the same bits. */
public interface Backend {
  /** Compiles a scalar module that has been through a default pipeline, and leaves it unchanged. */
  Executable compile(IrModule module);
}
