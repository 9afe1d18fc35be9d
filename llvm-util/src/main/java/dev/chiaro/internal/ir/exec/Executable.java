package dev.chiaro.internal.ir.exec;

/** A compiled module. Threads share it, each through an executor of its own. */
public interface Executable {
  /** The most points that one run takes. */
  int capacity();

  Executor newExecutor(Linker linker, Cancellation cancellation);
}
