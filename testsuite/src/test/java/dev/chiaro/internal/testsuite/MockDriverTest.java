package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Backend;
import dev.chiaro.Global;
import dev.chiaro.OslCompiler;
import dev.chiaro.PointArray;
import dev.chiaro.RendererServices;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole commands through the bindings, on a mock of NVIDIA's driver that refuses any misuse. */
class MockDriverTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"cuda", "optix"})
  void aRenderingCopiesBackOnlyItsPixels(String backend) throws IOException {
    Desk desk = new Desk(folder);
    desk.write("look.osl", "surface look() { Ci = (0.3 + 0.3 * trace(P, -I)) * diffuse(N); }");
    String line = "chiaro render @look.osl --size 8x6 --samples 16 --depth float --backend ";
    desk.ok(line + "wide -o @cpu.exr");
    try (MockedDevice device = new MockedDevice()) {
      desk.ok(line + backend + " -o @gpu.exr");
      assertTrue(device.driver.inUse() > 0);
      assertEquals(
          backend.equals("optix"),
          device.driver.calls.containsAll(List.of("optixAccelBuild", "optixPipelineSetStackSize")));
      assertTrue(
          device.driver.bytesDown < 8 * 6 * 3 * Float.BYTES + 100,
          "copied " + device.driver.bytesDown);
    }
    assertEquals(-1, Files.mismatch(desk.path("cpu.exr"), desk.path("gpu.exr")));
  }

  @Test
  void groupsShareTheImagesThatAreOnTheDevice() throws IOException {
    Desk desk = new Desk(folder);
    desk.write(
        "paint.osl",
        "shader paint(float k = 1, output color Cout = 0) { Cout = k * cellnoise(9 * P); }");
    int images = 4;
    for (int i = 0; i < images; i++) {
      desk.ok(
          "chiaro shade @paint.osl --size 100x100 --depth float --param k="
              + i
              + " -o @"
              + i
              + ".exr");
    }
    Shader shader =
        new OslCompiler()
            .compile(
                "look.osl",
                "shader look(string a = \"\", string b = \"\", output float f = 0) { f = (float)texture(a, u, u) + 9 * (float)texture(b, u, 0.5); }");
    List<List<Float>> results = new ArrayList<>();
    try (MockedDevice device = new MockedDevice()) {
      for (Backend backend : List.of(Backend.SCALAR, Backend.CUDA)) {
        ShadingSystem system = ShadingSystem.builder().backend(backend).build();
        List<ShaderGroup> groups = new ArrayList<>();
        for (int i = 0; i < images * images; i++) {
          groups.add(
              system
                  .newGroup("g")
                  .layer("l", shader)
                  .set("l", "a", Value.of(desk.path(i / images + ".exr").toString()))
                  .set("l", "b", Value.of(desk.path(i % images + ".exr").toString()))
                  .output("l", "f")
                  .build());
        }
        groups.forEach(MockDriverTest::shade);
        results.add(groups.stream().map(MockDriverTest::shade).toList());
      }
      // Each image takes 160 KB with its levels. Growing the block sends some a second time.
      assertTrue(device.driver.bytesUp < 2L * images * 170_000, "sent " + device.driver.bytesUp);
      assertTrue(device.driver.inUse() > 0);
    }
    assertEquals(results.getFirst(), results.getLast());
    assertTrue(Set.copyOf(results.getFirst()).size() > images);
  }

  private static float shade(ShaderGroup group) {
    float[] out = new float[1];
    group
        .newContext(new RendererServices() {})
        .input(Global.U, PointArray.of(new float[] {0.3f}))
        .output("l", "f", PointArray.of(out))
        .shade(0, 1);
    return out[0];
  }
}
