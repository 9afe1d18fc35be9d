package dev.chiaro.internal.runtime.scalar;

import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.testing.PrimitiveEdges;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BytecodePrimitivesTest {
  @ParameterizedTest
  @MethodSource(PrimitiveEdges.ALL)
  void theCodeFollowsTheDefinition(Primitive primitive) {
    PrimitiveEdges.check(primitive, new ScalarBackend());
  }
}
