package dev.chiaro.internal.batched.kernel;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/**
 * A kernel's generated code on its way to C2.
 *
 * <p>Until C2 has compiled it, Vector API code is many times slower than the plain loops and
 * allocates every vector. So it is called on dummy columns, and is switched in only once a call
 * allocates nothing.
 */
final class KernelWarmUp {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** Calls with no lanes raise the invocation count cheaply. */
  private static final int EMPTY_CALLS = 3000;

  /** Without C2, or past its limits, no call ever stops allocating. */
  private static final int MOST_ROUNDS = 2_000;

  private final Kernel kernel;
  private final FusedKernel generated;
  private final int step;
  private final float[][] floats = {new float[2 * KernelMemory.PADDING]};
  private final int[][] ints = {new int[2 * KernelMemory.PADDING]};
  private final int[] scalars = {0};
  private final int[] ports;
  private int rounds;

  KernelWarmUp(Kernel kernel, Kernels kernels) {
    this.kernel = kernel;
    generated = kernels.generate(kernel.shape());
    step = kernels.step();
    ports = new int[kernel.shape().ports()];
  }

  /** Calls the code a little more, and tells whether there is no need to do so again. */
  boolean advance() {
    if (!allocates(0) && !allocates(2 * step)) {
      kernel.switchTo(generated);
      return true;
    }
    for (int call = 0; call < EMPTY_CALLS; call++) {
      // C2 leaves out what the profile has never seen, so the loop must turn now and then.
      generated.run(floats, ints, scalars, ports, 0, call == 0 && rounds < 3 ? 2 * step : 0, step);
    }
    return ++rounds == MOST_ROUNDS;
  }

  private boolean allocates(int lanes) {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    generated.run(floats, ints, scalars, ports, 0, lanes, step);
    return THREADS.getCurrentThreadAllocatedBytes() != before || before < 0;
  }
}
