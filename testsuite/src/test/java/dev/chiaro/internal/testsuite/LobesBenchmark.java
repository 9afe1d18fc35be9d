package dev.chiaro.internal.testsuite;

import dev.chiaro.Backend;
import dev.chiaro.Closures;
import dev.chiaro.Global;
import dev.chiaro.Lobe;
import dev.chiaro.OslCompiler;
import dev.chiaro.PointArray;
import dev.chiaro.RendererServices;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import java.util.ArrayList;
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

/** The cost of a point of a material with ten lobes, shaded and then read in full. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class LobesBenchmark {
  private static final int POINTS = 512;
  private static final String MATERIAL =
      """
      surface ten() {
        color tint = color(u, v, 0.5);
        for (int i = 0; i < 5; ++i) {
          Ci += tint * (1 + i) * oren_nayar(N, u * i);
          Ci += (v + i) * phong(normalize(N + i * P), 10 + u + i);
        }
      }
      """;

  @Param({"WIDE", "SCALAR", "VECTORS"})
  public Backend backend;

  private final int[] handles = new int[POINTS];
  private final List<float[]> columns = new ArrayList<>();
  private ShadingContext flat;
  private ShadingContext tree;
  private Closures.Visitor reader;
  private float sum;

  @Setup
  public void compile() {
    ShadingSystem system = Samples.newSystem().backend(backend).build();
    ShaderGroup.Builder draft =
        system.newGroup("g").layer("only", new OslCompiler().compile("ten.osl", MATERIAL));
    tree = bind(draft.build()).output(Global.CI, PointArray.of(handles));
    Closures closures = tree.closures();
    reader =
        (lobe, red, green, blue) -> {
          sum += red + green + blue + closures.getFloat(lobe, 1, 0);
          sum +=
              closures.getFloat(lobe, 0, 0)
                  + closures.getFloat(lobe, 0, 1)
                  + closures.getFloat(lobe, 0, 2);
        };
    ShaderGroup group = draft.flattenClosures().build();
    flat = bind(group);
    for (Lobe lobe : group.lobes().orElseThrow()) {
      flat.weight(lobe, PointArray.of(column(), column(), column()));
      flat.parameter(lobe, 0, PointArray.of(column(), column(), column()));
      flat.parameter(lobe, 1, PointArray.of(column()));
    }
  }

  private float[] column() {
    columns.add(new float[POINTS]);
    return columns.getLast();
  }

  private static ShadingContext bind(ShaderGroup group) {
    float[] values = new float[POINTS];
    for (int point = 0; point < POINTS; point++) {
      values[point] = (point + 1f) / POINTS;
    }
    PointArray triples = PointArray.of(values, values, values);
    return group
        .newContext(new RendererServices() {})
        .input(Global.U, PointArray.of(values))
        .input(Global.V, PointArray.of(values))
        .input(Global.P, triples)
        .input(Global.N, triples);
  }

  @Benchmark
  @OperationsPerInvocation(POINTS)
  public float[] flattened() {
    flat.shade(0, POINTS);
    float[] sums = new float[POINTS];
    for (float[] column : columns) {
      for (int point = 0; point < POINTS; point++) {
        sums[point] += column[point];
      }
    }
    return sums;
  }

  @Benchmark
  @OperationsPerInvocation(POINTS)
  public float walked() {
    tree.shade(0, POINTS);
    for (int handle : handles) {
      tree.closures().walk(handle, reader);
    }
    return sum;
  }
}
