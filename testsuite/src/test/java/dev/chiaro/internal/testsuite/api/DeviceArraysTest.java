package dev.chiaro.internal.testsuite.api;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.chiaro.Backend;
import dev.chiaro.DeviceBuffer;
import dev.chiaro.Global;
import dev.chiaro.OslCompiler;
import dev.chiaro.PointArray;
import dev.chiaro.RendererServices;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.testing.Hosts;
import dev.chiaro.internal.testsuite.Gpus;
import java.lang.foreign.MemorySegment;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Points and outputs that stay on the GPU. */
@Tag("gpu")
class DeviceArraysTest {
  private static final int POINTS = 5000;

  /** A point is P, a ray type, a matrix and a result. */
  private static final int WORDS = 3 + 1 + 16 + 1;

  private static final RendererServices NO_SERVICES = new RendererServices() {};

  @ParameterizedTest
  @MethodSource(Gpus.BACKENDS)
  void recordsOnTheDeviceAreShadedInPlaceAsOnTheHost(Backend backend) {
    MemorySegment onHost = records();
    shade(Backend.SCALAR, word -> PointArray.interleaved(onHost, 4L * word, 4 * WORDS));
    try (DeviceBuffer buffer = DeviceBuffer.allocate(onHost.byteSize())) {
      buffer.write(0, records());
      shade(
          backend,
          word ->
              PointArray.onDevice(
                  buffer.address() + 4L * word, buffer.byteSize() - 4L * word, 4 * WORDS, 4));
      float[] back = new float[POINTS * WORDS];
      buffer.read(0, MemorySegment.ofArray(back));
      assertArrayEquals(onHost.toArray(JAVA_FLOAT), back);
      assertNotEquals(-1, onHost.mismatch(records()));
    }
  }

  private static MemorySegment records() {
    float[] words = new float[POINTS * WORDS];
    Random random = new Random(1);
    for (int i = 0; i < words.length; i++) {
      words[i] = i % WORDS == 3 ? Float.intBitsToFloat(random.nextInt(4)) : random.nextFloat();
    }
    return MemorySegment.ofArray(words);
  }

  /** The errors fill the journal, so that launches are made again while P changes in place. */
  private static void shade(Backend backend, IntFunction<PointArray> arrays) {
    ShaderGroup group =
        ShadingSystem.builder()
            .backend(backend)
            .inputSpace("object")
            .rayTypes("camera", "shadow")
            .build()
            .newGroup("g")
            .layer(
                "a",
                new OslCompiler()
                    .compile(
                        "a.osl",
                        """
                        shader a(output float f = 0) {
                          f = raytype("shadow") + u + length(transform("object", "common", P));
                          P[0] += f;
                          for (int i = 0; i < 20; i++) warning("%g", matrix(f) * f);
                        }
                        """))
            .output("a", "f")
            .build();
    group
        .newContext(NO_SERVICES)
        .onReport(_ -> {})
        .limitWarnings()
        .input(Global.P, arrays.apply(0))
        .input(Global.U, arrays.apply(4).repeating(3, 7))
        .rayTypes(arrays.apply(3))
        .space("object", arrays.apply(4))
        .output(Global.P, arrays.apply(0))
        .output("a", "f", arrays.apply(WORDS - 1))
        .shade(2, POINTS - 3);
  }

  @Test
  void whatCannotLieOnTheDeviceIsRefused() {
    try (DeviceBuffer buffer = DeviceBuffer.allocate(40)) {
      PointArray array = PointArray.onDevice(buffer.address(), 40, 4, 4);
      assertThrows(
          IllegalArgumentException.class, () -> PointArray.onDevice(buffer.address(), 40, 6, 4));
      assertThrows(IllegalStateException.class, () -> array.indexedBy(new int[1]));
      assertThrows(
          IndexOutOfBoundsException.class,
          () -> buffer.read(1, MemorySegment.ofArray(new int[10])));
      ShadingContext onCpu =
          Hosts.group(Backend.SCALAR, "out = u;").newContext(NO_SERVICES).input(Global.U, array);
      assertThrows(IllegalStateException.class, () -> onCpu.shade(0, 1));
      ShadingContext onGpu =
          Hosts.group(Gpus.one(), "out = u; Ci = diffuse(N);")
              .newContext(NO_SERVICES)
              .input(Global.U, array);
      assertThrows(IndexOutOfBoundsException.class, () -> onGpu.shade(0, 11));
      assertThrows(IllegalStateException.class, () -> onGpu.output(Global.CI, array).shade(0, 1));
    }
  }
}
