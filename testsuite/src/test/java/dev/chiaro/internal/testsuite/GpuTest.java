package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Backend;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridScene;
import dev.chiaro.internal.cli.grid.GridShader;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.scalar.ScalarBackend;
import dev.chiaro.internal.testing.Batches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The device, through both wrappers, gives the CPU's bits and text. */
@Tag("gpu")
class GpuTest {
  static final List<String> BENCHMARKS = List.of("blobs", "clouds", "cobbles", "hammered", "ocean");

  @TempDir Path folder;

  private record Shaded(List<Integer> bits, List<String> printed) {}

  static Stream<String> shaders() {
    return Stream.of(Harness.resource("gpu").toFile().list())
        .filter(name -> name.endsWith(".osl"))
        .sorted();
  }

  static GroupSpec group(String file) {
    return Internals.get().spec(Samples.ofFile(Samples.newSystem().build(), "gpu/" + file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"blobs", "clouds", "cobbles", "hammered", "ocean", "network"})
  void benchmarksAgree(String name) {
    GroupSpec spec = Samples.benchmark(name);
    Batches.Outcome expected = Batches.shade(spec, 2, new ScalarBackend());
    for (Backend backend : Gpus.backends()) {
      assertEquals(expected, Batches.shade(spec, 2, Gpus.engine(backend)), backend.toString());
    }
  }

  @ParameterizedTest
  @MethodSource("shaders")
  void servicesAgree(String file) {
    Shaded expected = onGrid(file, 2, Backend.BYTECODE);
    assertFalse(expected.printed.isEmpty());
    assertEquals(expected, onGrid(file, 0, Gpus.backends().getFirst()));
    for (Backend backend : Gpus.backends()) {
      assertEquals(expected, onGrid(file, 2, backend), backend.toString());
    }
  }

  @ParameterizedTest
  @MethodSource(Gpus.BACKENDS)
  void randomProgramsAgree(Backend backend) {
    for (long seed = 0; seed < 30; seed++) {
      GroupSpec spec = RandomProgramsTest.group(seed);
      assertEquals(
          Batches.shade(spec, 2, new ScalarBackend()),
          Batches.shade(spec, 2, Gpus.engine(backend)),
          "seed " + seed);
    }
  }

  @ParameterizedTest
  @MethodSource(Gpus.BACKENDS)
  void anEndlessLoopIsStoppedAndTheDeviceGoesOn(Backend way) throws IOException {
    String backend = Gpus.flag(way);
    Path endless =
        Files.writeString(
            folder.resolve("endless.osl"),
            "shader endless(output color Cout = 0) { while (u < 2) Cout += noise(\"gabor\", P +"
                + " Cout); }");
    Path picture = folder.resolve("out.exr");
    Harness.Result stopped =
        Harness.command(
            "chiaro",
            "shade",
            endless.toString(),
            "--size",
            "2x2",
            "--backend",
            backend,
            "--timeout",
            "0.3",
            "-o",
            picture.toString());
    assertEquals(
        new Harness.Result(1, "error: shading was stopped by --timeout after 0.3 s\n"), stopped);
    assertFalse(Files.exists(picture));
    String clouds = Harness.resource("bench/clouds.osl").toString();
    assertEquals(
        new Harness.Result(0, ""),
        Harness.command(
            "chiaro",
            "shade",
            clouds,
            "--size",
            "4x4",
            "--backend",
            backend,
            "-o",
            picture.toString()));
    assertTrue(Files.exists(picture));
  }

  private static Shaded onGrid(String file, int level, Backend backend) {
    Grid grid = Grid.ofPixels(11, 7);
    ShaderGroup.Builder group =
        Samples.ofFile(
            Samples.newSystem().optimization(level).backend(backend).build(), "gpu/" + file);
    Picture picture = new Picture(group.find("Cout").getFirst(), grid);
    Shaded shaded = new Shaded(new ArrayList<>(), new ArrayList<>());
    new GridShader(
            group.build(),
            new GridScene(grid),
            List.of(picture),
            1,
            report -> shaded.printed.add(report.toString()),
            new dev.chiaro.Cancellation())
        .shade();
    for (int channel = 0; channel < picture.image().channels(); channel++) {
      for (float value : picture.image().floatPlane(channel)) {
        shaded.bits.add(Float.floatToIntBits(value));
      }
    }
    return shaded;
  }
}
