package dev.chiaro.internal.testsuite;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.chiaro.Backend;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridShader;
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
 * The host's work for each point of a bake on a GPU, on one thread: all of it, with the copy into
 * the picture. The mock driver drops the copies and the kernels, so this says nothing of a GPU.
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

  /** Without a picture, the outputs stay on the device. */
  @Param({"true", "false"})
  public boolean picture;

  private MockedDevice device;
  private GridShader shader;

  @Setup
  public void prepare() {
    device = new MockedDevice();
    device.driver.executes = false;
    shader = GpuTimes.bake("clouds", backend, Grid.ofPixels(SIDE, SIDE), picture, 1);
  }

  @Benchmark
  @OperationsPerInvocation(SIDE * SIDE)
  public void bake() {
    shader.shade();
    device.driver.calls.clear();
    device.driver.launchStreams.clear();
  }

  @TearDown
  public void close() {
    device.close();
  }
}
