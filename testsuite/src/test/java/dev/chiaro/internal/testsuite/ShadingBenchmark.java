package dev.chiaro.internal.testsuite;

import dev.chiaro.Backend;
import dev.chiaro.Cancellation;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridScene;
import dev.chiaro.internal.cli.grid.GridShader;
import dev.chiaro.internal.cli.grid.Picture;
import java.util.List;
import java.util.concurrent.TimeUnit;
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
import org.openjdk.jmh.annotations.Warmup;

/** The warm cost of a point on one thread, for each back end. {@code ci/bench} runs it. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class ShadingBenchmark {
  private static final int SIDE = 256;

  @Param({"blobs", "clouds", "cobbles", "hammered", "ocean"})
  public String shader;

  @Param({"WIDE", "SCALAR", "VECTORS", "BYTECODE"})
  public Backend backend;

  private GridShader grid;

  @Setup
  public void compile() {
    ShaderGroup.Builder builder =
        Samples.benchmark(Samples.newSystem().backend(backend).build(), shader);
    GridScene scene = new GridScene(Grid.ofPixels(SIDE, SIDE));
    List<Picture> pictures = List.of(new Picture(builder.find("Cout").getFirst(), scene.grid()));
    grid = new GridShader(builder.build(), scene, pictures, 1, _ -> {}, new Cancellation());
  }

  @Benchmark
  @OperationsPerInvocation(SIDE * SIDE)
  public void shade() {
    grid.shade();
  }
}
