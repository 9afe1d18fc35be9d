package dev.chiaro.internal.testsuite.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Backend;
import dev.chiaro.Statistics;
import dev.chiaro.Tier;
import dev.chiaro.internal.testing.Hosts;
import dev.chiaro.internal.testsuite.Harness;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A group says what compiling it took, and how far it has come. */
class StatisticsTest {
  private static final String BODY = "out = (u * 0.37 + 1) * (u - 0.11) / (u * u + 3);";

  @Test
  void eachStageIsTimed() {
    Statistics statistics = Hosts.group(Backend.SCALAR, BODY).statistics();
    assertEquals(
        List.of("lowering", "passes", "back end"), List.copyOf(statistics.compileTimes().keySet()));
    assertTrue(statistics.compileTimes().values().stream().allMatch(time -> time.isPositive()));
    assertEquals(
        List.of(Tier.MACHINE_SCALAR, 0, 0),
        List.of(statistics.tier(), statistics.vectorBits(), statistics.kernels()));
  }

  @Test
  void testshadeReportsTheSame() {
    String text =
        Harness.command(
                "testshade",
                "--backend",
                "vectors",
                "--runstats",
                "--expr",
                "result = u * v + 0.5 / (u + 7)",
                "-o",
                "result",
                "null")
            .text();
    String expected =
        """
        (?s).*Setup : [0-9.]+s.*
          lowering : [0-9.]+s
          passes   : [0-9.]+s
          back end : [0-9.]+s
        Tier reached: loops
        Vector width: (128|256|512) bits
        Kernels fused: 0 of 1
        .*""";
    assertTrue(text.matches(expected), text);
    text = Harness.command("testshade", "--batched", "--runstats", "--expr", "result = u").text();
    assertTrue(text.contains("Tier reached: machine_wide\n"), text);
  }
}
