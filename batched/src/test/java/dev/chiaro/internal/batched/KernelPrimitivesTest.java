package dev.chiaro.internal.batched;

import dev.chiaro.internal.batched.kernel.KernelTier;
import dev.chiaro.internal.batched.kernel.Kernels;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.testing.PrimitiveEdges;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KernelPrimitivesTest {
  @ParameterizedTest
  @MethodSource(PrimitiveEdges.ALL)
  void theCodeFollowsTheDefinition(Primitive primitive) {
    // Kernels of one shape are shared, so this back end meets the edges in C2's code.
    Engine warm = new WideBackend(KernelTier.FUSED, Kernels.NATIVE_BITS);
    WarmKernelsTest.assertWarms(
        warm.compile(PrimitiveEdges.module(primitive))
            .newExecutor(extern -> (_, _, _) -> {}, new CancelFlag()));
    PrimitiveEdges.check(
        primitive,
        new WideBackend(KernelTier.LOOPS, 256),
        new WideBackend(KernelTier.FUSED, 128),
        new WideBackend(KernelTier.FUSED, 256),
        new WideBackend(KernelTier.FUSED, 512),
        warm);
  }
}
