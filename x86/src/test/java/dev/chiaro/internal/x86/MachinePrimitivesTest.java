package dev.chiaro.internal.x86;

import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.testing.PrimitiveEdges;
import dev.chiaro.internal.x86.testing.MachineBackends;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MachinePrimitivesTest {
  @ParameterizedTest
  @MethodSource(PrimitiveEdges.ALL)
  void theCodeFollowsTheDefinition(Primitive primitive) {
    PrimitiveEdges.check(primitive, MachineBackends.ALL.toArray(Engine[]::new));
  }
}
