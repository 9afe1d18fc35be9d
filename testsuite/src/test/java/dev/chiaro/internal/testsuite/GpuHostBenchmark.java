package dev.chiaro.internal.testsuite;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.chiaro.Backend;
import dev.chiaro.Cancellation;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.cli.bake.Bake;
import dev.chiaro.internal.cli.bake.BakeTarget;
import dev.chiaro.internal.cli.bake.BakedOutput;
import dev.chiaro.internal.cli.bake.SquareSurface;
import dev.chiaro.internal.cli.bake.Surface;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.renderer.scene.GivenValues;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The host's work for each point of a bake on a GPU, on one thread, up to where the rows go to the
 * file's writer. The mock driver drops the copies and the kernels, so this says nothing of a GPU.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class GpuHostBenchmark {
  private static final int SIDE = 4096;

  @Param({"CUDA", "OPTIX"})
  public Backend backend;

  /**
   * With a picture this is the bake of {@code chiaro shade}. Without, the outputs stay on the
   * device.
   */
  @Param({"true", "false"})
  public boolean picture;

  private MockedDevice device;
  private Runnable work;

  @Setup
  public void prepare() {
    device = new MockedDevice();
    device.driver.executes = false;
    Grid grid = Grid.ofPixels(SIDE, SIDE);
    work = picture ? bands(grid) : GpuTimes.bake("clouds", backend, grid, false, 1)::shade;
  }

  private Runnable bands(Grid grid) {
    ShaderGroup.Builder group =
        Samples.benchmark(Samples.newSystem().backend(backend).build(), "clouds");
    BakeTarget target = new BakeTarget("", List.of(BakedOutput.of(group.find("Cout").getFirst())));
    Bake bake =
        new Bake(
            new Bake.Plan(new SquareSurface(), grid, List.of(target), 1, 1, GivenValues.NONE),
            group.build(),
            _ -> {},
            new Cancellation());
    return () -> bake.run(0, Surface.FIRST_TILE, List.of(), () -> {});
  }

  @Benchmark
  @OperationsPerInvocation(SIDE * SIDE)
  public void bake() {
    work.run();
    device.driver.calls.clear();
    device.driver.launchStreams.clear();
  }

  @TearDown
  public void close() {
    device.close();
  }
}
