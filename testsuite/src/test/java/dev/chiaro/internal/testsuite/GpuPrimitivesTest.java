package dev.chiaro.internal.testsuite;

import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.testing.PrimitiveEdges;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** It stands with the other tests that {@code ci/gpu-check} takes to a real device. */
@Tag("gpu")
class GpuPrimitivesTest {
  @ParameterizedTest
  @MethodSource(PrimitiveEdges.ALL)
  void theCodeFollowsTheDefinition(Primitive primitive) {
    PrimitiveEdges.check(
        primitive, Gpus.backends().stream().map(Gpus::engine).toArray(Engine[]::new));
  }
}
