package dev.chiaro.internal.testsuite.render;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Shades a rendering's batches on the device, which is the emulator unless there is a GPU check.
 */
@Tag("gpu")
class GpuRenderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"cuda", "optix"})
  void theDeviceGivesTheCpusPicture(String backend) throws IOException {
    Studio studio = Studio.in(folder);
    String render = "chiaro render @scene.xml --size 16x12 --samples 8 --threads 2 --backend ";
    assertArrayEquals(
        studio.picture(render + "scalar -o @cpu.exr"),
        studio.picture(render + backend + " -o @gpu.exr"));
  }

  @Test
  void soDoesTestrender() throws IOException {
    Studio studio = Studio.in(folder);
    assertArrayEquals(
        studio.picture("testrender --path @ -r 8 6 -aa 2 @scene.xml @cpu.exr"),
        studio.picture("testrender --path @ -r 8 6 -aa 2 --optix @scene.xml @gpu.exr"));
  }
}
