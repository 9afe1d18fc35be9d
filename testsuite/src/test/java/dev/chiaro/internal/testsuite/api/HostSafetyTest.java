package dev.chiaro.internal.testsuite.api;

import static dev.chiaro.internal.testing.Hosts.NO_SERVICES;
import static dev.chiaro.internal.testing.Hosts.POINTS;
import static dev.chiaro.internal.testing.Hosts.assertRefused;
import static dev.chiaro.internal.testing.Hosts.bind;
import static dev.chiaro.internal.testing.Hosts.compile;
import static dev.chiaro.internal.testing.Hosts.draft;
import static dev.chiaro.internal.testing.Hosts.group;
import static dev.chiaro.internal.testing.Hosts.shade;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.chiaro.Backend;
import dev.chiaro.Cancellation;
import dev.chiaro.DataType;
import dev.chiaro.Global;
import dev.chiaro.PointArray;
import dev.chiaro.Ray;
import dev.chiaro.RendererServices;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.testing.Hosts;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** No shader ends or hangs its host. */
class HostSafetyTest {
  private static final int THREADS = 6;

  @ParameterizedTest
  @EnumSource(names = {"SCALAR", "WIDE"})
  void anotherThreadStopsAnEndlessLoop(Backend backend) {
    Cancellation cancellation = new Cancellation();
    CompletableFuture<Boolean> started = new CompletableFuture<>();
    var _ = started.thenRunAsync(cancellation::cancel);
    RendererServices signal =
        new RendererServices() {
          @Override
          public boolean trace(int point, Ray ray) {
            return started.complete(true);
          }
        };
    ShaderGroup group = group(backend, "trace(P, N); while (u >= 0) out += 1;");
    ShadingContext context = bind(group.newContext(signal, cancellation), new float[POINTS]);
    assertThrows(CancellationException.class, () -> context.shade(0, POINTS));
    assertThrows(CancellationException.class, () -> context.shade(0, 1));
  }

  @ParameterizedTest
  @EnumSource(names = {"SCALAR", "WIDE"})
  void threadsShareASystemAndItsGroups(Backend backend) throws Exception {
    ShadingSystem system = Hosts.system(backend);
    system.register(
        compile(
            """
            shader echo(float by = 1, output float out = 0) {
              out = by * stoi(concat(format("%2000d", int(u)), "0"));
            }
            """));
    String text = "param float by 2; shader echo main;";
    ShaderGroup shared = system.newGroup("shared").parse(text).output("main", "out").build();
    Callable<List<float[]>> work =
        () -> {
          ShaderGroup own = system.newGroup("own").parse(text).output("main", "out").build();
          return List.of(shade(shared, NO_SERVICES, 3000), shade(own, NO_SERVICES, 3000));
        };
    float[] expected = Hosts.ramp(3000);
    for (int i = 0; i < expected.length; i++) {
      expected[i] *= 20;
    }
    try (ExecutorService pool = Executors.newFixedThreadPool(THREADS)) {
      for (Future<List<float[]>> result : pool.invokeAll(Collections.nCopies(THREADS, work))) {
        result.get().forEach(out -> assertArrayEquals(expected, out));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SCALAR", "WIDE"})
  void deepShadersNeedNoDeepStack(Backend backend) throws Exception {
    int depth = 300;
    String branches =
        IntStream.range(0, depth)
            .mapToObj(i -> "if (u == " + i + ") out = x + trace(P, N) + " + i + "; else ")
            .collect(Collectors.joining());
    Callable<float[]> work =
        () -> {
          Shader link =
              compile(
                  "shader link(float x = 0, output float out = 0) { if (!trace(P, N)) out = x + 1;"
                      + " }");
          Shader last =
              compile(
                  "shader last(float x = 0, output float out = 0) {" + branches + "out = -1; }");
          ShaderGroup.Builder draft = Hosts.system(backend).newGroup("deep").layer("l0", link);
          for (int i = 1; i < depth; i++) {
            draft.layer("l" + i, link).connect("l" + (i - 1), "out", "l" + i, "x");
          }
          draft
              .layer("main", Shader.fromOso("last.oso", last.toOso()))
              .connect("l" + (depth - 1), "out", "main", "x");
          return shade(draft.output("main", "out").build(), NO_SERVICES, depth);
        };
    FutureTask<float[]> task = new FutureTask<>(work);
    Thread.ofPlatform().stackSize(256 << 10).start(task);
    assertEquals(2f * depth - 1, task.get()[depth - 1]);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          strings take      | string s = format("%g", u); while (u > 0) s = concat(s, s); out = hash(s);
          strings take      | for (int i = 0; u > 0; i++) out += hash(format("%5000d", i));
          printed texts     | while (u > 0) printf("%5000g", u);
          65536 parts       | Ci = diffuse(N); for (int i = 0; i < 40 * u; i++) Ci += Ci;
          limit of 64       | Ci = diffuse(N); for (int i = 0; i < 70 * u; i++) Ci = layer(Ci, diffuse(N));
          closures take     | Ci = diffuse(N); while (u > 0) Ci = layer(Ci, diffuse(N));
          closures take     | for (int i = 0; u > 0; i++) Ci = phong(N, i);
          messages take     | matrix m[190]; for (int i = 0; u > 0; i++) setmessage(format("%d", i), m);
          dictionaries take | for (int i = 0; u > 0; i++) out += dict_find(format("<r>%9000d</r>", i), "r");
          """)
  void memoryBombsAreStoppedAndTheContextSurvives(String cause, String statements) {
    for (Backend backend : List.of(Backend.SCALAR, Backend.WIDE)) {
      float[] out = new float[2];
      ShadingContext context =
          bind(group(backend, statements + "out = u > 0 ? out : 7;").newContext(NO_SERVICES), out)
              .output(Global.CI, PointArray.of(new int[2]))
              .onReport(_ -> {});
      assertRefused(cause, () -> context.shade(0, 2));
      context.shade(0, 1);
      assertEquals(7, out[0]);
    }
  }

  @Test
  void constantsThatFoldToVastStringsAreRefused() {
    String doubling = "string s = \"x\";" + "s = concat(s, s);".repeat(40) + "out = strlen(s);";
    assertRefused("limit of 64 MiB", () -> group(Backend.SCALAR, doubling));
  }

  @Test
  void vastArraysAreRefused() {
    assertRefused(
        "printf() is given more than the limit",
        () -> group(Backend.SCALAR, "matrix a[1000000]; printf(\"%g\", a);"));
    assertRefused(
        "limit of 32768",
        () ->
            draft(
                    Backend.SCALAR,
                    "color a[100000] = {0} [[ int interpolated = 1 ]],",
                    "out = length(a[int(u)]);")
                .build());
    assertRefused(
        "variables hold",
        () -> group(Backend.WIDE, "matrix m[1000000]; m[int(u)] = 1; out = m[int(v)][0][0];"));
    assertRefused(
        "outputs and interactive parameters hold",
        () ->
            draft(Backend.WIDE, "float t[300000] = {1},", "out = t[int(u)];")
                .set(
                    "main",
                    "t",
                    Value.ofFloats(DataType.FLOAT.arrayOf(300000), new float[300000]),
                    ShaderGroup.Hint.INTERACTIVE)
                .build());
  }

  @ParameterizedTest
  @EnumSource(Backend.class)
  void largeArraysPassThroughServices(Backend backend) {
    ShaderGroup group =
        group(
            backend,
            """
            float sent[5000], got[5000];
            sent[4997 + int(u)] = u + 1;
            setmessage("m", sent);
            out = getmessage("m", got) + 10 * got[4997 + int(u)];
            """);
    assertArrayEquals(new float[] {11, 21, 31}, shade(group, NO_SERVICES, 3));
  }

  @Test
  void vastGroupsAreRefused() {
    ShadingSystem system = Hosts.system(Backend.SCALAR);
    system.register(compile("shader s() {}"));
    assertRefused("100000 layers", () -> system.newGroup("g").parse("shader s;".repeat(100_001)));
    assertRefused(
        "values pass the limit",
        () -> system.newGroup("g").parse("param float f 1; param matrix[1048576] m 1;"));
  }

  @Test
  void aLongRenderMayBuildMoreStringsThanFitAtOnce() {
    ShaderGroup group = group(Backend.SCALAR, "out = strlen(format(\"%10000d\", int(u)));");
    assertEquals(10000, shade(group, NO_SERVICES, 8000)[7999]);
  }
}
