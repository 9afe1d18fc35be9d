package dev.chiaro.internal.testsuite;

import dev.chiaro.Backend;
import dev.chiaro.OslCompiler;
import dev.chiaro.PointArray;
import dev.chiaro.RendererServices;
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

/** The cost of a point of noise in object space, by how its matrix is given. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class InstancesBenchmark {
  private static final int SIDE = 64;
  private static final int POINTS = SIDE * SIDE;

  /** One object for all points; or 100 that move, as an input or through the service. */
  public enum Matrices {
    SHARED,
    INPUT,
    SERVICE
  }

  @Param public Matrices matrices;

  @Param({"WIDE", "SCALAR"})
  public Backend backend;

  private ShadingContext context;

  @Setup
  public void compile() {
    float[] all = new float[16 * POINTS];
    for (int point = 0; point < POINTS; point++) {
      float[] matrix = {
        2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, (float) (point % 100), point * 1e-4f, 0, 1
      };
      System.arraycopy(matrix, 0, all, 16 * point, 16);
    }
    RendererServices services =
        new RendererServices() {
          @Override
          public boolean toCommon(String space, float[] matrix) {
            return matrices == Matrices.SHARED && toCommon(0, 0, space, matrix);
          }

          @Override
          public boolean toCommon(int point, float time, String space, float[] matrix) {
            System.arraycopy(all, 16 * point, matrix, 0, 16);
            return true;
          }
        };
    ShadingSystem.Builder setup = ShadingSystem.builder().backend(backend);
    Shader shader =
        new OslCompiler()
            .compile(
                "local.osl",
                """
                shader local(output color Cout = 0) {
                  point at = transform("object", P);
                  for (int octave = 1; octave <= 8; octave *= 2) Cout += (float) noise(at * octave) / octave;
                }
                """);
    ShadingSystem system =
        (matrices == Matrices.INPUT ? setup.inputSpace("object") : setup).build();
    ShaderGroup group = system.newGroup("g").layer("only", shader).output("only", "Cout").build();
    context = new Patch(SIDE).bind(group.newContext(services), "only");
    if (matrices == Matrices.INPUT) {
      context.space("object", PointArray.interleaved(all, 0, 16));
    }
  }

  @Benchmark
  @OperationsPerInvocation(POINTS)
  public void shade() {
    context.shade(0, POINTS);
  }
}
