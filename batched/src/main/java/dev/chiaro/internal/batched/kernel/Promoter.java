package dev.chiaro.internal.batched.kernel;

import com.sun.management.ThreadMXBean;
import dev.chiaro.internal.batched.VectorModule;
import java.lang.management.ManagementFactory;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Replaces hot kernels by generated code in the background, hottest first.
 *
 * <p>Until C2 has compiled it, Vector API code is many times slower than the plain loops and
 * allocates every vector. So a kernel is primed on dummy columns, and is switched in only once a
 * call allocates nothing.
 */
final class Promoter {
  private static final int PRIMING_LANES = 2 * Workspace.PADDING;

  /** Calls with no lanes raise the invocation count cheaply. */
  private static final int EMPTY_CALLS = 300;

  /** By then HotSpot has been asked to compile, and it is enough to look now and then. */
  private static final int EAGER_ROUNDS = 20;

  private static final long PAUSE_NANOS = 1_000_000;

  /** Without C2, or past its limits, no call ever stops allocating. */
  private static final int MOST_ROUNDS = 5_000;

  /** Each worker keeps one of HotSpot's compiler threads busy, and those are few. */
  private static final int MOST_WORKERS =
      Math.clamp(Runtime.getRuntime().availableProcessors() / 3, 1, 8);

  /** A run that ends this soon is better left with the cores, and C2 with the plain loops. */
  private static final long PATIENCE_NANOS = 250_000_000;

  private static final long NEVER = Long.MIN_VALUE;

  private final Kernels kernels;
  private final Set<Kernel> waiting = new HashSet<>();
  private int workers;
  private volatile long firstWanted = NEVER;

  Promoter(Kernels kernels) {
    this.kernels = kernels;
  }

  synchronized void add(Kernel kernel) {
    firstWanted = firstWanted == NEVER ? System.nanoTime() : firstWanted;
    waiting.add(kernel);
    if (workers < MOST_WORKERS) {
      workers++;
      Thread.ofPlatform().name("chiaro-kernel-promoter").daemon().start(this::work);
    }
  }

  private void work() {
    for (long left; (left = firstWanted + PATIENCE_NANOS - System.nanoTime()) > 0; ) {
      LockSupport.parkNanos(left);
    }
    for (Kernel kernel = hottest(); kernel != null; kernel = hottest()) {
      if (VectorModule.isAvailable() && !kernel.isFused()) {
        FusedKernel generated = kernel.generate(kernels.bits());
        if (prime(generated, kernel.shape().ports(), kernels.granule())) {
          kernel.switchTo(generated);
        }
      }
    }
  }

  private synchronized @Nullable Kernel hottest() {
    Kernel hottest = null;
    for (Kernel kernel : waiting) {
      hottest = hottest == null || kernel.heat() > hottest.heat() ? kernel : hottest;
    }
    workers -= waiting.remove(hottest) ? 0 : 1;
    return hottest;
  }

  private static boolean prime(FusedKernel kernel, int portCount, int step) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    float[][] floats = {new float[PRIMING_LANES]};
    int[][] ints = {new int[PRIMING_LANES]};
    int[] scalars = {0};
    int[] ports = new int[portCount];
    for (int round = 0; round < MOST_ROUNDS; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      kernel.run(floats, ints, scalars, ports, 0, PRIMING_LANES, step);
      if (threads.getCurrentThreadAllocatedBytes() == before && before >= 0) {
        return true;
      }
      if (round >= EAGER_ROUNDS) {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
      for (int call = 0; call < EMPTY_CALLS; call++) {
        kernel.run(floats, ints, scalars, ports, 0, 0, step);
      }
    }
    return false;
  }
}
