package dev.chiaro.internal.testsuite;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Backend;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridScene;
import dev.chiaro.internal.cli.grid.GridShader;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Outline;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.optix.Devices;
import dev.chiaro.internal.optix.GpuBackend;
import dev.chiaro.internal.optix.launch.Device;
import dev.chiaro.internal.optix.launch.Launch;
import dev.chiaro.internal.optix.ptx.Abi;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.optix.ptx.MemoryArea;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.group.GroupBuilder;
import dev.chiaro.internal.runtime.scalar.ScalarBackend;
import dev.chiaro.internal.testing.Batches;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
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
    for (Api api : Api.values()) {
      assertEquals(expected, Batches.shade(spec, 2, GpuBackend.of(api)), api.toString());
    }
  }

  @ParameterizedTest
  @MethodSource("shaders")
  void servicesAgree(String file) {
    Shaded expected = onGrid(file, 2, Backend.BYTECODE);
    assertFalse(expected.printed.isEmpty());
    assertEquals(expected, onGrid(file, 0, Backend.CUDA));
    for (Api api : Api.values()) {
      assertEquals(expected, onGrid(file, 2, Backend.valueOf(api.name())), api.toString());
    }
  }

  @ParameterizedTest
  @EnumSource
  void randomProgramsAgree(Api api) {
    for (long seed = 0; seed < 30; seed++) {
      GroupSpec spec = RandomProgramsTest.group(seed);
      assertEquals(
          Batches.shade(spec, 2, new ScalarBackend()),
          Batches.shade(spec, 2, GpuBackend.of(api)),
          "seed " + seed);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aGridNeedsOneRowOfXAndOneColumnOfY(Api api) {
    GroupBuilder group = Batches.newGroup();
    group.addLayer(
        Batches.compile("shader test(output float f = 0) { f = u + v * time; }"),
        ByteString.EMPTY,
        List.of());
    group.addOutput(group.find("f").getFirst());
    PtxProgram program = PtxProgram.of(CompiledGroup.optimize(group.build(), 2), Outline.NONE, api);
    float[] shaded =
        Devices.chosen()
            .use(
                new CancelFlag(),
                device -> {
                  Device.Loaded loaded = device.load(program);
                  try (Arena arena = Arena.ofConfined();
                      Launch launch = new Launch(device, program.layout(), 6, 3, arena)) {
                    List<String> inputs =
                        program.layout().in(MemoryArea.GLOBALS).stream()
                            .map(place -> place.root().name())
                            .toList();
                    launch.input(
                        inputs.indexOf("u"),
                        arena.allocateFrom(JAVA_FLOAT, 1, 2, 3),
                        Float.BYTES,
                        0);
                    launch.input(
                        inputs.indexOf("v"), arena.allocateFrom(JAVA_FLOAT, 1, 2), 0, Float.BYTES);
                    launch.input(inputs.indexOf("time"), arena.allocateFrom(JAVA_FLOAT, 10), 0, 0);
                    launch.reserve(0, 0);
                    assertEquals(0, launch.run(loaded, new CancelFlag()));
                    return launch.fetch(Abi.LAUNCH_OUTPUTS, 6L * Float.BYTES).toArray(JAVA_FLOAT);
                  } finally {
                    loaded.unload();
                  }
                });
    assertArrayEquals(new float[] {11, 12, 13, 21, 22, 23}, shaded);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cuda", "optix"})
  void anEndlessLoopIsStoppedAndTheDeviceGoesOn(String backend) throws IOException {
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
