package dev.chiaro.internal.testsuite;

import dev.chiaro.Backend;
import dev.chiaro.OslCompiler;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What compiling costs on a warm JVM: source to a shader, and networks of two sizes to a group. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class CompileBenchmark {
  /** A network. Ten times the patterns should take ten times as long. */
  @State(Scope.Thread)
  public static class Network {
    @Param({"50", "500"})
    public int patterns;

    @Param({"WIDE", "SCALAR"})
    public Backend backend;

    private ShadingSystem system;
    private String text;

    @Setup
    public void prepare() {
      system = Networks.system().backend(backend).build();
      text = Networks.of(patterns, 0);
    }
  }

  @Benchmark
  public Shader source() {
    return new OslCompiler().compile(Harness.resource("bench/cobbles.osl"));
  }

  @Benchmark
  public ShaderGroup group(Network network) {
    return Networks.build(network.system, network.text);
  }
}
