package dev.chiaro.internal.runtime;

import dev.chiaro.internal.frontend.DeepStack;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.ir.exec.Executable;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * A group's code for calls of a few points, which would leave most lanes of its wide code idle. A
 * narrower form is compiled only after {@link #HABIT} calls that would have used it.
 */
final class NarrowCode {
  private static final int HABIT = 64;

  private final IrModule module;
  private final Executable wide;
  private final List<Engine.Narrower> backends;
  private final AtomicReferenceArray<Executable> compiled;

  /** Counted without a lock: a lost update only delays the compiling. */
  private final int[] calls;

  NarrowCode(IrModule module, Executable wide, List<Engine.Narrower> backends) {
    this.module = module;
    this.wide = wide;
    this.backends = backends;
    compiled = new AtomicReferenceArray<>(backends.size());
    calls = new int[backends.size()];
  }

  Executable choose(int count) {
    for (int i = 0; i < calls.length; i++) {
      if (count <= backends.get(i).mostPoints()) {
        Executable known = compiled.get(i);
        return known != null ? known : ++calls[i] < HABIT ? wide : compile(i);
      }
    }
    return wide;
  }

  private synchronized Executable compile(int i) {
    if (compiled.get(i) == null) {
      compiled.set(i, DeepStack.call(() -> backends.get(i).backend().compile(module)));
    }
    return compiled.get(i);
  }
}
