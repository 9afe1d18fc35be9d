package dev.chiaro.internal.batched.kernel;

import dev.chiaro.internal.batched.VectorModule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Replaces hot kernels by generated code in the background, hottest first. */
final class Promoter implements Runnable {
  /** How many kernels wait for C2 at once: enough that its threads, which are few, never idle. */
  private static final int AT_ONCE =
      1 + Math.clamp(Runtime.getRuntime().availableProcessors() / 3, 1, 8);

  private static final long PAUSE_NANOS = 4_000_000;

  /** A run that ends this soon is better left with the cores, and C2 with the plain loops. */
  private static final long PATIENCE_NANOS = 250_000_000;

  private final Kernels kernels;
  private final Set<Kernel> waiting = new HashSet<>();
  private boolean working;
  private boolean hasWaited;

  Promoter(Kernels kernels) {
    this.kernels = kernels;
  }

  synchronized void add(Kernel kernel) {
    waiting.add(kernel);
    if (!working) {
      working = true;
      Thread.ofPlatform().name("chiaro-kernel-promoter").daemon().start(this);
    }
  }

  @Override
  public void run() {
    if (!hasWaited) {
      hasWaited = true;
      LockSupport.parkNanos(PATIENCE_NANOS);
    }
    List<KernelWarmUp> primings = new ArrayList<>();
    while (goesOn(primings)) {
      Kernel kernel = primings.size() < AT_ONCE ? hottest() : null;
      if (kernel == null) {
        LockSupport.parkNanos(PAUSE_NANOS);
      } else if (VectorModule.isAvailable() && !kernel.isFused()) {
        primings.add(new KernelWarmUp(kernel, kernels));
      }
      primings.removeIf(KernelWarmUp::advance);
    }
  }

  private synchronized boolean goesOn(List<KernelWarmUp> primings) {
    working = !primings.isEmpty() || !waiting.isEmpty();
    return working;
  }

  private synchronized @Nullable Kernel hottest() {
    Kernel hottest = null;
    for (Kernel kernel : waiting) {
      hottest = hottest == null || kernel.heat() > hottest.heat() ? kernel : hottest;
    }
    waiting.remove(hottest);
    return hottest;
  }
}
