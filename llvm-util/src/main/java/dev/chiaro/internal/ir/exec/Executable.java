package dev.chiaro.internal.ir.exec;

import org.jspecify.annotations.Nullable;

/** A compiled module. Threads share it, each through an executor of its own. */
public interface Executable {
  /** The most points that one run takes. */
  int capacity();

  Executor newExecutor(Linker linker, CancelFlag cancellation, ThreadMemory memory);

  /** The code, if the back end makes it as text. */
  default @Nullable String text() {
    return null;
  }

  /** An executor with memory of its own. */
  default Executor newExecutor(Linker linker, CancelFlag cancellation) {
    return newExecutor(linker, cancellation, new ThreadMemory());
  }
}
