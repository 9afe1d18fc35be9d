package dev.chiaro.internal.testsuite;

import dev.chiaro.internal.cli.BackendKind;
import dev.chiaro.internal.cli.Sources;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridScene;
import dev.chiaro.internal.cli.grid.GridShader;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.frontend.lower.group.GroupSpec;
import dev.chiaro.internal.ir.exec.Cancellation;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.ShadingOptions;
import dev.chiaro.internal.runtime.group.GroupBuilder;
import dev.chiaro.internal.runtime.group.ParameterRef;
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

  @Param({"WIDE", "SCALAR"})
  public BackendKind backend;

  private GridShader grid;

  @Setup
  public void compile() {
    ShadingOptions options = new ShadingOptions();
    GroupBuilder builder = new GroupBuilder(shader, options, System.err::println);
    Sources sources = new Sources(List.of(), System.err);
    builder.addLayer(sources.compile(Harness.resource("bench/" + shader + ".osl")), "", List.of());
    ParameterRef output = builder.find("Cout").getFirst();
    builder.addOutput(output);
    GroupSpec spec = builder.build();
    GridScene scene = new GridScene(Grid.ofPixels(SIDE, SIDE));
    CompiledGroup group = CompiledGroup.compile(spec, options.level(), backend.create());
    List<Picture> pictures = List.of(new Picture(spec, output, scene.grid()));
    grid = new GridShader(group, scene, pictures, 1, _ -> {}, new Cancellation());
  }

  @Benchmark
  @OperationsPerInvocation(SIDE * SIDE)
  public void shade() {
    grid.shade();
  }
}
