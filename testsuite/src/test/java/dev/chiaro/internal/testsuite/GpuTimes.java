package dev.chiaro.internal.testsuite;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridScene;
import dev.chiaro.internal.cli.grid.GridShader;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Outline;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.optix.Devices;
import dev.chiaro.internal.optix.launch.Device;
import dev.chiaro.internal.optix.launch.Launch;
import dev.chiaro.internal.optix.ptx.Abi;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.optix.ptx.DeviceLayout;
import dev.chiaro.internal.optix.ptx.MemoryArea;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import dev.chiaro.internal.runtime.CompiledGroup;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Times the benchmark shaders on the device, beside one core's wide back end. */
public final class GpuTimes {
  private static final int RUNS = 3;

  private final Grid grid;
  private final long cpuNanoseconds;

  /** Nanoseconds. */
  private record Times(long compile, long transfer, long kernel) {}

  private GpuTimes(int side, int cpuSeconds) {
    grid = Grid.ofPixels(side, side);
    cpuNanoseconds = cpuSeconds * 1_000_000_000L;
  }

  /** The arguments are the side of the grid, and the seconds to give the CPU for each shader. */
  public static void main(String[] args) {
    GpuTimes timer = new GpuTimes(Integer.parseInt(args[0]), Integer.parseInt(args[1]));
    System.out.printf("%s x %s points on %s%n%n", args[0], args[0], Devices.chosen().name());
    System.out.println(
        "| Shader | Through | Compile, ms | Transfer, ms | Kernel, ms | One core, ms | Core over"
            + " kernel |");
    System.out.println("|---|---|---|---|---|---|---|");
    for (String name : Stream.concat(GpuTest.BENCHMARKS.stream(), Stream.of("network")).toList()) {
      GroupSpec spec = Samples.benchmark(name);
      double cpu = timer.onCpu(name);
      for (Api api : Api.values()) {
        try {
          Times times =
              Devices.chosen().use(new CancelFlag(), device -> timer.onDevice(device, spec, api));
          System.out.printf(
              Locale.ROOT,
              "| %s | %s | %.0f | %.1f | %.2f | %.0f | %.0f |%n",
              name,
              api,
              times.compile / 1e6,
              times.transfer / 1e6,
              times.kernel / 1e6,
              cpu / 1e6,
              cpu / times.kernel);
        } catch (DiagnosticException e) {
          System.out.printf("| %s | %s | %s |%n", name, api, e.getMessage());
        }
      }
    }
  }

  /** The nanoseconds for the whole grid, at the best pace of many passes over a coarser one. */
  private double onCpu(String name) {
    Grid coarse = Grid.ofPixels(grid.width(), Math.min(grid.height(), 64));
    GridShader shader =
        new GridShader(
            Samples.benchmark(Samples.newSystem().build(), name).build(),
            new GridScene(coarse),
            List.of(),
            1,
            _ -> {},
            new dev.chiaro.Cancellation());
    long best = Long.MAX_VALUE;
    long end = System.nanoTime() + cpuNanoseconds;
    do {
      long start = System.nanoTime();
      shader.shade();
      best = Math.min(best, System.nanoTime() - start);
    } while (System.nanoTime() < end);
    return (double) best * grid.points() / coarse.points();
  }

  private Times onDevice(Device device, GroupSpec spec, Api api) {
    long start = System.nanoTime();
    PtxProgram program = PtxProgram.of(CompiledGroup.optimize(spec, 2), Outline.NONE, api);
    Device.Loaded loaded = device.load(program);
    long compile = System.nanoTime() - start;
    DeviceLayout layout = program.layout();
    try (Arena arena = Arena.ofConfined();
        Launch launch = new Launch(device, layout, grid.points(), grid.width(), arena)) {
      start = System.nanoTime();
      List<DeviceLayout.Place> inputs = layout.in(MemoryArea.GLOBALS);
      for (int i = 0; i < inputs.size(); i++) {
        feed(launch, i, inputs.get(i).root().name(), arena);
      }
      launch.reserve(0, 0);
      long transfer = System.nanoTime() - start;
      long kernel = Long.MAX_VALUE;
      for (int run = 0; run < RUNS; run++) {
        start = System.nanoTime();
        assertEquals(0, launch.run(loaded, new CancelFlag()));
        kernel = Math.min(kernel, System.nanoTime() - start);
      }
      start = System.nanoTime();
      launch.fetch(Abi.LAUNCH_OUTPUTS, (long) grid.points() * layout.bytes(MemoryArea.OUTPUTS));
      return new Times(compile, transfer + System.nanoTime() - start, kernel);
    } finally {
      loaded.unload();
    }
  }

  /** The square of {@code chiaro shade}, from a row, a column or one value. */
  private void feed(Launch launch, int index, String root, Arena arena) {
    boolean isRow = root.equals("u") || root.equals("P.x");
    boolean isColumn = root.equals("v") || root.equals("P.y");
    float[] values = new float[grid.width()];
    for (int i = 0; i < values.length; i++) {
      values[i] = isRow || isColumn ? grid.u().at(i) : root.endsWith(".z") ? 1 : 1f / values.length;
    }
    launch.input(
        index,
        arena.allocateFrom(JAVA_FLOAT, values),
        isRow ? Float.BYTES : 0,
        isColumn ? Float.BYTES : 0);
  }
}
