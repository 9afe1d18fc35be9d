package dev.chiaro.internal.batched;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Backend;
import dev.chiaro.ShaderGroup;
import dev.chiaro.Statistics;
import dev.chiaro.Tier;
import dev.chiaro.internal.testing.Hosts;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Whether C2 takes up a kernel depends on all else that a JVM has compiled. This module gives each
 * test class a JVM of its own, in which a call waits for the compiler.
 */
class PromotionTest {
  private static final String BODY = "out = (u * 0.37 + 1) * (u - 0.11) / (u * u + 3);";

  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aWideGroupGoesFromLoopsToVectorsAndKeepsItsBits() {
    ShaderGroup group = Hosts.group(Backend.VECTORS, BODY);
    Statistics cold = group.statistics();
    assertEquals(
        List.of(Tier.LOOPS, 1, 0), List.of(cold.tier(), cold.kernels(), cold.fusedKernels()));
    assertTrue(List.of(128, 256, 512).contains(cold.vectorBits()));
    float[] first = Hosts.shade(group, Hosts.NO_SERVICES, 1 << 16);
    while (group.statistics().tier() != Tier.VECTORS) {
      Hosts.shade(group, Hosts.NO_SERVICES, 1 << 16);
    }
    assertEquals(1, group.statistics().fusedKernels());
    assertArrayEquals(first, Hosts.shade(group, Hosts.NO_SERVICES, 1 << 16));
  }
}
