package dev.chiaro.internal.testsuite.api;

import static dev.chiaro.internal.testing.Hosts.NO_SERVICES;
import static dev.chiaro.internal.testing.Hosts.POINTS;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.chiaro.Backend;
import dev.chiaro.Global;
import dev.chiaro.PointArray;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.internal.testing.Hosts;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a host's points and results may lie. */
class HostMemoryTest {
  @ParameterizedTest
  @EnumSource
  void aSegmentHoldsRecordsOfAnyStride(Backend backend) {
    ValueLayout.OfFloat unaligned = ValueLayout.JAVA_FLOAT_UNALIGNED;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment records = arena.allocate(19L * POINTS);
      for (int point = 0; point < POINTS; point++) {
        records.set(unaligned, 19L * point + 1, (float) point);
        records.set(unaligned, 19L * point + 9, 0.5f);
      }
      ShadingContext context =
          Hosts.group(backend, "out = P.x + P.z;")
              .newContext(NO_SERVICES)
              .input(Global.P, PointArray.interleaved(records, 1, 19))
              .output("main", "out", PointArray.interleaved(records, 15, 19));
      context.shade(0, POINTS);
      for (int point = 0; point < POINTS; point++) {
        assertEquals(point + 0.5f, records.get(unaligned, 19L * point + 15));
      }
      assertThrows(IndexOutOfBoundsException.class, () -> context.shade(1, POINTS));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 12, 40, 2000})
  void aRowAndAColumnMakeAGrid(int width) {
    PointArray x = PointArray.of(Hosts.ramp(width)).repeating(1, width);
    PointArray y = PointArray.of(Hosts.ramp(7)).repeating(width, 7);
    float[] out = new float[POINTS];
    Hosts.group(Backend.WIDE, "out = P.x + 10000 * P.y + P.z;")
        .newContext(NO_SERVICES)
        .input(Global.P, PointArray.join(x, y, PointArray.interleaved(new float[] {0.5f}, 0, 0)))
        .output("main", "out", PointArray.of(out))
        .shade(5, POINTS - 5);
    for (int point = 5; point < POINTS; point++) {
      int row = point / width % 7;
      assertEquals(point % width + 10000 * row + 0.5f, out[point]);
    }
  }

  @ParameterizedTest
  @EnumSource
  void outputsHaveDerivatives(Backend backend) {
    ShaderGroup group =
        Hosts.draft(backend, "", "out = u * u; P.z = 3 * u;")
            .outputDerivatives("main", "out")
            .outputDerivatives(Global.P)
            .build();
    float[] dx = new float[POINTS];
    float[] dy = new float[POINTS];
    float[] moved = new float[3 * POINTS];
    Hosts.bind(group.newContext(NO_SERVICES), new float[POINTS])
        .derivatives(
            Global.U,
            PointArray.interleaved(new float[] {1}, 0, 0),
            PointArray.interleaved(new float[] {-2}, 0, 0))
        .outputDerivatives("main", "out", PointArray.of(dx), PointArray.of(dy))
        .outputDerivatives(
            Global.P,
            PointArray.interleaved(moved, 0, 3),
            PointArray.interleaved(new float[3 * POINTS], 0, 3))
        .shade(0, POINTS);
    assertEquals(List.of(2000f, -4000f, 3f), List.of(dx[1000], dy[1000], moved[3002]));
  }

  /** Calls of a few points get narrower code once they are a habit. */
  @ParameterizedTest
  @EnumSource(names = {"WIDE", "SCALAR", "VECTORS", "BYTECODE"})
  void everySizeOfCallGivesTheSameBits(Backend backend) {
    ShaderGroup group =
        Hosts.group(backend, "for (int i = 0; i < int(u) % 4; ++i) out += noise(u * 0.37 + i);");
    float[] expected = Hosts.shade(group, NO_SERVICES, POINTS);
    for (int size : new int[] {1, 3, 4, 8, 9, 16, 17}) {
      float[] out = new float[POINTS];
      ShadingContext context = Hosts.bind(group.newContext(NO_SERVICES), out);
      for (int first = 0; first < POINTS; first += size) {
        context.shade(first, Math.min(size, POINTS - first));
      }
      assertArrayEquals(expected, out, "calls of " + size);
    }
  }
}
