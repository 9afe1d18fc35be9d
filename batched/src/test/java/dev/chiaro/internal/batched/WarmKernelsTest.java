package dev.chiaro.internal.batched;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.management.ThreadMXBean;
import dev.chiaro.internal.batched.kernel.KernelTier;
import dev.chiaro.internal.batched.kernel.Kernels;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Interpreter;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.testing.Batches;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Fused kernels as C2 has compiled them, which other tests end too soon to meet. It needs {@code
 * -Xbatch}, with which a count of calls, and not the time, decides when that is.
 */
class WarmKernelsTest {
  private static final Path BENCHMARKS = Path.of("../testsuite/src/test/resources/bench");
  private static final int POINTS = 32;
  private static final int MOST_ROUNDS = 100_000;

  @ParameterizedTest
  @ValueSource(strings = {"blobs", "clouds", "cobbles", "hammered", "ocean"})
  void theyAllocateNothingAndKeepTheirBits(String name) throws IOException {
    GroupSpec spec = Batches.group(Files.readString(BENCHMARKS.resolve(name + ".osl")), "Cout");
    Engine fused = new WideBackend(KernelTier.FUSED, Kernels.NATIVE_BITS);
    Executor executor =
        fused
            .compile(CompiledGroup.optimize(spec, 2))
            .newExecutor(extern -> (_, _, _) -> {}, new CancelFlag());
    Batches.fill(executor.columns(), 0, POINTS);
    assertWarms(executor);
    assertEquals(Batches.shade(spec, 2, new Interpreter()), Batches.shade(spec, 2, fused));
  }

  /** Vector code allocates until C2 has made instructions of every operation in it. */
  static void assertWarms(Executor executor) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocated = -1;
    for (int round = 0; allocated != 0 && round < MOST_ROUNDS; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      executor.run(POINTS);
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    }
    assertEquals(0, allocated);
  }
}
