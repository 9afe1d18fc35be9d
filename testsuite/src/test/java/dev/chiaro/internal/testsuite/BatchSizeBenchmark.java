package dev.chiaro.internal.testsuite;

import dev.chiaro.Backend;
import dev.chiaro.OslCompiler;
import dev.chiaro.Shader;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import java.nio.file.Path;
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

/** The cost of a point of {@code marble}, by how many a call shades. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class BatchSizeBenchmark {
  private static final int SIDE = 128;

  @Param({"1", "2", "4", "8", "16", "64", "1024"})
  public int size;

  @Param({"WIDE", "SCALAR"})
  public Backend backend;

  private ShadingContext context;

  @Setup
  public void compile() {
    Shader marble = new OslCompiler().compile(Path.of("shaders/examples/marble.osl"));
    ShadingSystem system = ShadingSystem.builder().backend(backend).acceptAnyClosure().build();
    context =
        new Patch(SIDE)
            .bind(
                system.newGroup("g").layer("only", marble).output("only", "Cout").build(), "only");
  }

  @Benchmark
  @OperationsPerInvocation(SIDE * SIDE)
  public void shade() {
    for (int first = 0; first < SIDE * SIDE; first += size) {
      context.shade(first, size);
    }
  }
}
