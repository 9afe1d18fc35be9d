package dev.chiaro.internal.testsuite;

import dev.chiaro.Backend;
import dev.chiaro.ClosureType;
import dev.chiaro.DataType;
import dev.chiaro.OslCompiler;
import dev.chiaro.Shader;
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

/** The warm cost of a point for one member of each class of built-in. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class BuiltinBenchmark {
  private static final int SIDE = 64;

  /** A class of built-in, with the statements that stand for it. */
  public enum Kind {
    ARITHMETIC("Cout = smoothstep(0, 1, u) * mix(P, N, v) + mod(7 * u, 1);"),
    TRANSCENDENTAL("Cout = color(sin(9 * u), exp(v), pow(u, v));"),
    GEOMETRY("Cout = refract(normalize(P), cross(P, vector(v, 1, u)), 0.7);"),
    MATRIX("Cout = transform(1 / matrix(2, u, 0, 0, v, 2, 0, 0, 0, u, 2, 0, u, v, 1, 1), P);"),
    COLOR("Cout = transformc(\"hsl\", color(\"hsv\", u, v, 1)) + blackbody(1000 + 5000 * u);"),
    SPLINE("float knots[6] = {0, 1, 4, 2, 3, 0}; Cout = spline(\"catmull-rom\", u, knots);"),
    CELL("Cout = cellnoise(9 * P);"),
    PERLIN("Cout = (float) noise(\"perlin\", 9 * P);"),
    SIMPLEX("Cout = (float) noise(\"simplex\", 9 * P);"),
    GABOR("Cout = (float) noise(\"gabor\", 9 * P);"),
    DERIVATIVES("Cout = Dx((float) noise(\"perlin\", 9 * P));"),
    ARRAY("float a[8]; a[int(7 * u)] = v; Cout = a[int(7 * v)];"),
    STRING("Cout = strlen(format(\"%d\", int(99 * u)));"),
    MESSAGE("setmessage(\"m\", color(u)); getmessage(\"m\", Cout);"),
    CLOSURE("Ci = u * diffuse(N) + v * diffuse(P);");

    private final String statements;

    Kind(String statements) {
      this.statements = statements;
    }
  }

  @Param public Kind kind;

  @Param({"WIDE", "SCALAR"})
  public Backend backend;

  private ShadingContext context;

  @Setup
  public void prepare() {
    Shader shader =
        new OslCompiler()
            .compile(
                "builtin.osl", "shader builtin(output color Cout = 0) {" + kind.statements + "}");
    ShadingSystem system =
        ShadingSystem.builder()
            .backend(backend)
            .closure(ClosureType.of(1, "diffuse", DataType.NORMAL))
            .build();
    context =
        new Patch(SIDE)
            .bind(
                system.newGroup("builtin").layer("only", shader).output("only", "Cout").build(),
                "only");
  }

  @Benchmark
  @OperationsPerInvocation(SIDE * SIDE)
  public void shade() {
    context.shade(0, SIDE * SIDE);
  }
}
