package dev.chiaro.internal.testsuite.api;

import static dev.chiaro.internal.testing.Hosts.NO_SERVICES;
import static dev.chiaro.internal.testing.Hosts.POINTS;
import static dev.chiaro.internal.testing.Hosts.assertRefused;
import static dev.chiaro.internal.testing.Hosts.bind;
import static dev.chiaro.internal.testing.Hosts.compile;
import static dev.chiaro.internal.testing.Hosts.draft;
import static dev.chiaro.internal.testing.Hosts.group;
import static dev.chiaro.internal.testing.Hosts.ramp;
import static dev.chiaro.internal.testing.Hosts.shade;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.chiaro.Backend;
import dev.chiaro.Closures;
import dev.chiaro.DataType;
import dev.chiaro.Datum;
import dev.chiaro.DatumBatch;
import dev.chiaro.Global;
import dev.chiaro.PointArray;
import dev.chiaro.Ray;
import dev.chiaro.RendererServices;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ShadingContextTest {
  private static final String INTERPOLATED = "float wet = -1 [[ int interpolated = 1 ]],";

  /** Every third point has the user data {@code wet}, which is twice its index. */
  private static class Geometry implements RendererServices {
    @Override
    public void userData(int point, String name, Datum result) {
      if (name.equals("wet") && point % 3 == 0) {
        result.setFloat(0, 2f * point, 0.5f, 0);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SCALAR", "WIDE"})
  void aRangeIsShadedFromAndIntoEveryKindOfArray(Backend backend) {
    ShaderGroup group =
        draft(
                backend,
                "output color c = 0, output int n[2] = {0, 0}, output string s = \"\",",
                """
                c = color(P[0] + P[2], Dx(u), time + v);
                n[1] = int(u) + backfacing();
                s = format("é%d", int(u));
                """)
            .output("main", "c")
            .output("main", "n")
            .output("main", "s")
            .build();
    float[] c = new float[1 + 4 * POINTS];
    int[] n = new int[2 * POINTS];
    String[] s = new String[POINTS];
    PointArray index = PointArray.of(ramp(POINTS));
    group
        .newContext(NO_SERVICES)
        .input(Global.P, PointArray.interleaved(ramp(3 * POINTS), 0, 3))
        .input(Global.U, index)
        .derivatives(Global.U, index, index)
        .input(Global.TIME, PointArray.interleaved(new float[] {0, 9}, 1, 0))
        .input(Global.BACKFACING, PointArray.interleaved(new int[] {1}, 0, 0))
        .output("main", "c", PointArray.interleaved(c, 1, 4))
        .output("main", "n", PointArray.interleaved(n, 0, 2))
        .output("main", "s", PointArray.of(s))
        .shade(5, POINTS - 6);
    for (int i = 0; i < POINTS; i++) {
      assertEquals(
          i < 5 || i == POINTS - 1
              ? "[0.0, 0.0, 0.0, 0.0] 0 null"
              : List.of(6f * i + 2, (float) i, 9f, 0f) + " " + (i + 1) + " é" + i,
          List.of(c[4 * i + 1], c[4 * i + 2], c[4 * i + 3], c[4 * i + 4])
              + (" " + n[2 * i + 1] + " " + s[i]));
    }
  }

  @ParameterizedTest
  @EnumSource(Backend.class)
  void globalsComeBackChangedOrAsTheyWere(Backend backend) {
    float[] p = {1, 2, 3};
    float[] n = new float[3];
    int[] ci = {7};
    group(backend, "P += 1;")
        .newContext(NO_SERVICES)
        .input(Global.P, PointArray.interleaved(p, 0, 3))
        .input(Global.N, PointArray.interleaved(new float[] {4, 5, 6}, 0, 3))
        .output(Global.P, PointArray.interleaved(p, 0, 3))
        .output(Global.N, PointArray.interleaved(n, 0, 3))
        .output(Global.CI, PointArray.of(ci))
        .shade(0, 1);
    assertArrayEquals(new float[] {2, 3, 4}, p);
    assertArrayEquals(new float[] {4, 5, 6}, n);
    assertEquals(0, ci[0]);
  }

  @Test
  void wrongArraysAreRefusedBeforeShading() {
    ShadingContext context = group(Backend.WIDE, "out = u;").newContext(NO_SERVICES);
    PointArray floats = PointArray.of(new float[4]);
    assertThrows(IllegalArgumentException.class, () -> context.input(Global.P, floats));
    assertThrows(IllegalArgumentException.class, () -> context.output(Global.CI, floats));
    assertRefused("not built with the output", () -> context.output("main", "x", floats));
    context.input(Global.U, floats);
    assertEquals(
        "cannot shade 3 points from 2: the array of U has room for 4",
        assertThrows(IndexOutOfBoundsException.class, () -> context.shade(2, 3)).getMessage());
  }

  @ParameterizedTest
  @EnumSource(names = {"SCALAR", "WIDE"})
  void closuresOfAllBatchesLastUntilTheNextCall(Backend backend) {
    int[] ci = new int[POINTS];
    ShadingContext context =
        bind(
                group(
                        backend,
                        """
                        closure color base = diffuse(N, "label", format("%4000d", int(u)));
                        Ci = color(1, 2, 3) * (phong(N, u) + 2 * layer(phong(N, 5), base));
                        """)
                    .newContext(NO_SERVICES),
                new float[POINTS])
            .output(Global.CI, PointArray.of(ci));
    context.shade(0, POINTS);
    for (int i = 0; i < POINTS; i++) {
      assertEquals(
          "3.0*phong(" + (float) i + ") 6.0*layer(1.0*phong(5.0) 1.0*diffuse(" + i + "))",
          spell(context.closures(), ci[i]));
    }
  }

  private static String spell(Closures closures, int closure) {
    List<String> parts = new ArrayList<>();
    closures.walk(
        closure,
        (lobe, _, _, blue) -> {
          Object argument =
              switch (closures.type(lobe).id()) {
                case 1 -> closures.getString(lobe, 1, 0).strip();
                case 2 -> closures.getFloat(lobe, 1, 0);
                default ->
                    spell(closures, closures.getClosure(lobe, 0, 0))
                        + " "
                        + spell(closures, closures.getClosure(lobe, 1, 0));
              };
          parts.add(blue + "*" + closures.type(lobe).name() + "(" + argument + ")");
        });
    return String.join(" ", parts);
  }

  @ParameterizedTest
  @EnumSource(names = {"SCALAR", "WIDE"})
  void shadingAndWalkingAllocateNothing(Backend backend) {
    ShaderGroup group =
        draft(
                backend,
                INTERPOLATED,
                "out = noise(u * wet); Ci = out * diffuse(N, \"label\", \"a\") + phong(N, u);")
            .build();
    int[] ci = new int[POINTS];
    ShadingContext context =
        bind(group.newContext(new Geometry()), new float[POINTS])
            .output(Global.CI, PointArray.of(ci));
    Closures closures = context.closures();
    int[] labels = {0};
    Closures.Visitor visitor =
        (lobe, _, _, _) ->
            labels[0] +=
                closures.type(lobe).id() == 1 ? closures.getString(lobe, 1, 0).length() : 0;
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    // The first round grows buffers, and the JVM itself may allocate in any.
    for (int round = 0; round < 10; round++) {
      labels[0] = 0;
      long before = threads.getCurrentThreadAllocatedBytes();
      context.shade(3, 1);
      context.shade(0, POINTS);
      for (int closure : ci) {
        closures.walk(closure, visitor);
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertEquals(0, least);
    assertEquals(POINTS, labels[0]);
  }

  @ParameterizedTest
  @EnumSource(names = {"SCALAR", "WIDE"})
  void servicesWrittenForOnePointServeEveryBackEnd(Backend backend) {
    RendererServices services =
        new Geometry() {
          @Override
          public void attribute(int point, String object, String name, int index, Datum result) {
            if (object.equals("café") && result.type().equals(DataType.STRING)) {
              result.setString(0, "ü".repeat(point % 2));
            }
          }

          @Override
          public boolean trace(int point, Ray ray) {
            return ray.get(Ray.Part.ORIGIN, 1) == (float) point && ray.maxDistance() == 5;
          }
        };
    String statements =
        """
        string s = "none";
        if (u > 300) getattribute("café", "sign", s);
        out = wet + Dx(wet) + 10000 * strlen(s) + 100000 * trace(point(0, u, 0), N, "maxdist", 5);
        """;
    float[] out = shade(draft(backend, INTERPOLATED, statements).build(), services, POINTS);
    for (int i = 0; i < POINTS; i++) {
      int bytes = i > 300 ? i % 2 * 2 : 4;
      assertEquals((i % 3 == 0 ? 2f * i + 0.5f : -1) + 10000f * bytes + 100000, out[i]);
    }
  }

  @ParameterizedTest
  @CsvSource({"WIDE, 16", "VECTORS, 64"})
  void aBatchedOverrideGetsTheActivePointsTogether(Backend backend, int lanes) {
    List<Integer> asked = new ArrayList<>();
    int[] calls = {0};
    RendererServices services =
        new RendererServices() {
          @Override
          public void attribute(String object, String name, int index, DatumBatch results) {
            calls[0]++;
            for (int i = 0; i < results.count(); i++) {
              asked.add(results.point(i));
              results.datum(i).setFloat(0, -1f * results.point(i));
            }
          }
        };
    ShaderGroup group = group(backend, "out = 1; if (int(u) % 2) getattribute(\"a\", out);");
    float[] out = shade(group, services, POINTS);
    assertEquals(IntStream.range(0, POINTS).filter(i -> i % 2 == 1).boxed().toList(), asked);
    assertTrue(calls[0] <= Math.ceilDiv(POINTS, lanes), calls[0] + " calls");
    for (int i = 0; i < POINTS; i++) {
      assertEquals(i % 2 == 1 ? -1f * i : 1, out[i]);
    }
  }

  @ParameterizedTest
  @EnumSource(Backend.class)
  void reportsComeInTheOrderOfThePoints(Backend backend) {
    List<String> reports = new ArrayList<>();
    ShaderGroup group =
        group(
            backend,
            """
            if (u == 1 || u == 2) { printf("é"); fprintf("log", "%g", u); }
            if (u == 500) error("late");
            """);
    bind(group.newContext(NO_SERVICES), new float[POINTS])
        .onReport(each -> reports.add(each.point() + " " + each.kind() + each.file() + each.text()))
        .shade(1, POINTS - 1);
    assertEquals(
        List.of("1 PRINTé", "1 FILElog1", "2 PRINTé", "2 FILElog2"), reports.subList(0, 4));
    assertTrue(reports.getLast().matches("(?s)500 ERROR.*late.*"), reports.getLast());
  }

  @ParameterizedTest
  @EnumSource(Backend.class)
  void aServicesMistakePassesOnAndTheContextSurvives(Backend backend) {
    RendererServices wrongAtFirst =
        new RendererServices() {
          @Override
          public void userData(int point, String name, Datum result) {
            if (point == 0) {
              result.setInt(0, 1);
            }
          }
        };
    float[] out = new float[2];
    ShadingContext context =
        bind(draft(backend, INTERPOLATED, "out = wet;").build().newContext(wrongAtFirst), out);
    assertEquals(
        "the shader wants a float, which holds no ints",
        assertThrows(IllegalStateException.class, () -> context.shade(0, 2)).getMessage());
    context.shade(1, 1);
    assertEquals(-1, out[1]);
  }

  @Test
  void pointsThatShadersWriteAreSavedOnRequest(@TempDir Path folder) {
    String cloud = "\"" + folder.resolve("baked.geo") + "\"";
    ShadingSystem system = ShadingSystem.builder().allowWrites(folder).build();
    ShaderGroup bake =
        system
            .newGroup("bake")
            .layer(
                "main",
                compile(
                    "shader s(output float out = 0) { pointcloud_write("
                        + cloud
                        + ", point(u, 0, 0), \"f\", u); }"))
            .output("main", "out")
            .build();
    shade(bake, NO_SERVICES, 5);
    system.savePointClouds();
    ShaderGroup read =
        group(
            Backend.WIDE,
            "float f[9]; out = pointcloud_search("
                + cloud
                + ", point(u, 0, 0), 1.5, 9, \"f\", f);");
    assertArrayEquals(new float[] {2, 3}, shade(read, NO_SERVICES, 2));
  }
}
