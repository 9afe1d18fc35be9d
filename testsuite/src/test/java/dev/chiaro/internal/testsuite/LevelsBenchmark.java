package dev.chiaro.internal.testsuite;

import dev.chiaro.Backend;
import dev.chiaro.OslCompiler;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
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

/** What each level and pointer mode costs to compile and to run, through the embedding API. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@Measurement(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class LevelsBenchmark {
  private static final int SIDE = 256;
  private static final int POINTS = SIDE * SIDE;

  @Param({"0", "1", "2", "3"})
  public int level;

  @Param public ShadingSystem.Pointers pointers;

  @Param("cobbles")
  public String shader;

  private ShadingSystem system;
  private Shader compiled;
  private ShadingContext context;

  @Setup
  public void prepare() {
    system =
        ShadingSystem.builder()
            .backend(Backend.WIDE)
            .optimization(level)
            .pointers(pointers)
            .build();
    compiled = new OslCompiler().compile(Harness.resource("bench/" + shader + ".osl"));
    context = new Patch(SIDE).bind(compile(), "only");
  }

  /** From the master to a group that is ready for the wide back end. */
  @Benchmark
  @Warmup(iterations = 2, time = 1)
  @OutputTimeUnit(TimeUnit.MILLISECONDS)
  public ShaderGroup compile() {
    return system.newGroup(shader).layer("only", compiled).output("only", "Cout").build();
  }

  @Benchmark
  @Warmup(iterations = 5, time = 1)
  @OutputTimeUnit(TimeUnit.NANOSECONDS)
  @OperationsPerInvocation(POINTS)
  public void shade() {
    context.shade(0, POINTS);
  }
}
