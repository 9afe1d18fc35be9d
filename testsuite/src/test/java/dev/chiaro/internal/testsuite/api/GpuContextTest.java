package dev.chiaro.internal.testsuite.api;

import static dev.chiaro.internal.testing.Hosts.NO_SERVICES;
import static dev.chiaro.internal.testing.Hosts.assertRefused;
import static dev.chiaro.internal.testing.Hosts.bind;
import static dev.chiaro.internal.testing.Hosts.group;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.Backend;
import dev.chiaro.Closures;
import dev.chiaro.Datum;
import dev.chiaro.Global;
import dev.chiaro.PointArray;
import dev.chiaro.RendererServices;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.Tier;
import dev.chiaro.internal.testing.Hosts;
import dev.chiaro.internal.testsuite.Gpus;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a host that chose a GPU can count on. */
@Tag("gpu")
class GpuContextTest {
  /** More than one launch on any device. */
  private static final int POINTS = 17_000;

  @ParameterizedTest
  @MethodSource(Gpus.BACKENDS)
  void theTierTellsTheEmulatorFromAGpu(Backend backend) {
    boolean emulated = "emulator".equals(System.getenv("CHIARO_DEVICE"));
    assertEquals(emulated ? Tier.EMULATOR : Tier.GPU, Hosts.system(backend).tier());
  }

  @ParameterizedTest
  @MethodSource(Gpus.BACKENDS)
  void closuresAndStringsComeBackAsTheCpuMakesThem(Backend backend) {
    assertEquals(lobes(Backend.SCALAR), lobes(backend));
  }

  private static List<String> lobes(Backend backend) {
    String statements =
        """
        kind = int(u) % 2 ? name : "even";
        coat = layer(u * phong(N, u), diffuse(N, "label", kind));
        Ci = int(u) % 3 ? 0.5 * coat + diffuse(N) : 0 * coat;
        """;
    ShaderGroup group =
        Hosts.draft(
                backend,
                "string name = \"\" [[ int lockgeom = 0 ]], output string kind = \"\", output"
                    + " closure color coat = 0,",
                statements)
            .output("main", "kind")
            .output("main", "coat")
            .build();
    RendererServices names =
        new RendererServices() {
          @Override
          public void userData(int point, String name, Datum result) {
            result.setString(0, "é" + point);
          }
        };
    int[] ci = new int[POINTS];
    int[] coat = new int[POINTS];
    String[] kind = new String[POINTS];
    ShadingContext context =
        bind(group.newContext(names), new float[POINTS])
            .output(Global.CI, PointArray.of(ci))
            .output("main", "coat", PointArray.of(coat))
            .output("main", "kind", PointArray.of(kind));
    context.shade(0, POINTS);
    assertEquals("é16999", kind[POINTS - 1]);
    return IntStream.range(0, POINTS)
        .mapToObj(
            i -> kind[i] + spell(context.closures(), ci[i]) + spell(context.closures(), coat[i]))
        .toList();
  }

  private static String spell(Closures closures, int closure) {
    StringBuilder text = new StringBuilder("(");
    closures.walk(
        closure,
        (lobe, red, _, _) ->
            text.append(red)
                .append(
                    switch (closures.type(lobe).name()) {
                      case "layer" ->
                          spell(closures, closures.getClosure(lobe, 0, 0))
                              + spell(closures, closures.getClosure(lobe, 1, 0));
                      case "phong" -> " phong " + closures.getFloat(lobe, 1, 0);
                      default -> " diffuse " + closures.getString(lobe, 1, 0);
                    }));
    return text + ")";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          printed texts take | matrix m[40]; m[int(u)] = u; while (u > 0) printf("%g", m);
          closures take      | for (int i = 0; u > 0; i++) Ci = phong(N, i);
          65536 parts        | Ci = diffuse(N); for (int i = 0; i < 20 * u; i++) Ci += Ci;
          """)
  void memoryBombsAreStoppedAndTheContextSurvives(String cause, String statements) {
    float[] out = new float[2];
    ShadingContext context =
        bind(
                group(Gpus.backends().getFirst(), statements + "out = u > 0 ? out : 7;")
                    .newContext(NO_SERVICES),
                out)
            .output(Global.CI, PointArray.of(new int[2]))
            .onReport(_ -> {});
    assertRefused(cause, () -> context.shade(0, 2));
    context.shade(0, 1);
    assertEquals(7, out[0]);
  }

  @ParameterizedTest
  @MethodSource(Gpus.BACKENDS)
  void threadsShareTheDevice(Backend backend) {
    ShaderGroup group = group(backend, "out = 2 * u;");
    List<Float> last =
        IntStream.rangeClosed(1, 16)
            .parallel()
            .mapToObj(points -> Hosts.shade(group, NO_SERVICES, 100 * points)[100 * points - 1])
            .toList();
    assertEquals(IntStream.rangeClosed(1, 16).mapToObj(points -> 200f * points - 2).toList(), last);
  }
}
