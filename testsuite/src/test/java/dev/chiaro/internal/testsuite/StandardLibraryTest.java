package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Built-ins whose right values can be worked out by hand. At the only point u and v are 0.5. */
class StandardLibraryTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          float s, c; sincos(M_PI / 3 * u, s, c); | color(s, c, Dx(s) / Dx(u)) | 0.500 0.866 0.907
          float r, t; fresnel(-N, N, 1 / (1 + u), r, t); | color(r, t, 0) | 0.040 0.427 0.000
          color n, k; artistic_ior(u * u, 1, n, k); | color(n[0], k[0], 0) | 0.600 0.800 0.000
          ; | rotate(point(1, 0, 2), M_PI * u, N) + 1 | 1.000 2.000 3.000
          ; | rotate(point(2, 0, 0), 2 * M_PI * u, point(1, 0, 0), point(1, 0, 5)) + 1 | 1.000 1.000 1.000
          ; | linearstep(color(0), color(2, 0.25, 0), color(u)) | 0.250 1.000 1.000
          ; | smooth_linearstep(color(0.5, 0, 0), color(1), color(u), color(0.1)) | 0.050 0.500 0.500
          ; | color(aastep(0.25, u), aastep(0, u, 4), aastep(0, u, 1, 1)) | 0.750 0.625 0.750
          ; | color(degrees(M_PI * u), radians(360 * u), log(16 * u, 2)) | 90.000 3.142 3.000
          ; | color(isconstant(2 * 3), isconstant(u), isconstant("a")) | 1.000 0.000 1.000
          ; | (point) spline("linear", u, P) | 0.000 0.000 0.000
          ; | Dx(color("rgb", u, v, u)) + Dx(color("hsv", u, v, u)) | 0.000 0.000 0.000
          """)
  void hasTheValueWorkedOutByHand(String statements, String triple, String expected) {
    assertEquals(
        expected, new Harness(folder).body(statements + " printf(\"%.3f\", " + triple + ");"));
  }

  @ParameterizedTest
  @CsvSource({"camera, 1000", "shadow, 0100", "diffuse, 0010", "glossy, 0001", "refraction, 0000"})
  void eachRayTestKnowsItsKind(String kind, String expected) {
    String code =
        "printf(\"%d%d%d%d\", iscameraray(), isshadowray(), isdiffuseray(), isglossyray());";
    assertEquals(expected, new Harness(folder).body("--raytype " + kind, code));
  }

  @Test
  void derivativesThatAParameterSwitchesOffDoNotChangePow() {
    Harness harness =
        new Harness(folder)
            .add(
                """
                shader test(int slopes = 0) {
                    float p = pow(u - 0.5, v - 0.5);
                    if (slopes) p += Dx(p);
                    printf("%g", p);
                }
                """);
    assertEquals("1", harness.shade("test"));
  }

  @Test
  void isconnectedCountsOneForAnInputAndTwoForAnOutput() {
    String printed =
        new Harness(folder)
            .add(
                """
                shader node(float in = 0, float idle = 0, output float out = 0) {
                    out = in + u;
                    printf("%d%d%d ", isconnected(in), isconnected(idle), isconnected(out));
                }
                """)
            .shade("--layer a node --layer b node --connect a out b in -o out null");
    assertTrue(printed.endsWith("002 102"), printed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bump(u)", "displace(N)", "float f = random()"})
  void whatOslOnlyDeclaresIsRefusedByName(String statement) {
    Harness.Result result =
        new Harness(folder).add("shader test() { " + statement + "; }").testshade("test");
    assertEquals(1, result.status());
    String name = statement.replaceAll(".*?(\\w+)\\(.*", "$1");
    assertTrue(result.text().contains("test.osl:1: the operation '" + name + "'"), result.text());
  }
}
