package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The values of the pure built-ins. */
@Tag("gpu")
class BuiltinValuesTest {
  /** Back ends differ in the sign of a NaN that they make, so no result may show it. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "tanh(x)",
        "asin(x)",
        "acos(x)",
        "atan2(x, -1)",
        "atan2(1, x)",
        "hash(x)",
        "hash(point(x))",
        "hashnoise(x)",
        "cellnoise(x)",
        "sign(x)",
        "cbrt(x)",
        "erf(x)",
        "sinh(x)",
        "pow(x, 3)",
        "fmod(x, 2)",
        "round(x)",
        "logb(x)",
        "exp(x)",
        "noise(x)",
        "int(x)"
      })
  void theSignOfNanReachesNoResult(String expression, @TempDir Path scratch) {
    String print = "printf(\"%.9g\\n\", (float) " + expression + ");";
    List<String> lines =
        new Harness(scratch)
            .body("float big = 3e38 * (u + 2), x = big - 2 * big; " + print + " x = -x; " + print)
            .lines()
            .toList();
    assertEquals(lines.getFirst(), lines.getLast());
  }

  @TempDir Path folder;

  /**
   * A row's values are what OpenShadingLanguage 1.15.6 gives at the two points of {@code -g 2 1
   * --center}.
   */
  @ParameterizedTest
  @MethodSource("dev.chiaro.internal.testsuite.BuiltinTables#names")
  void matchesTheReference(String table) throws IOException {
    List<String> rows = BuiltinTables.rows(table);
    List<String> printed =
        new Harness(folder)
            .body("-g 2 1 --center", BuiltinTables.statements(table))
            .lines()
            .toList();
    assertEquals(2 * rows.size(), printed.size());
    for (int line = 0; line < printed.size(); line++) {
      String[] cells = rows.get(line % rows.size()).split(" \\| ", -1);
      String expected = cells[3 + line / rows.size()];
      if (cells[2].equals("exact")) {
        assertEquals(expected, printed.get(line), cells[1]);
      } else {
        assertClose(expected, printed.get(line), cells[1]);
      }
    }
  }

  private static void assertClose(String expected, String actual, String what) {
    String[] wanted = expected.split(" ", -1);
    String[] got = actual.split(" ", -1);
    for (int i = 0; i < wanted.length; i++) {
      double value = Double.parseDouble(wanted[i]);
      assertEquals(value, Double.parseDouble(got[i]), 2e-6 * Math.max(1, Math.abs(value)), what);
    }
  }

  @Test
  void approximationsStayNearTheTrueFunctions() {
    assertTracks("sin", -40, 40, 1e-6, Math::sin);
    assertTracks("cos", -40, 40, 1e-6, Math::cos);
    assertTracks("tan", -1.5, 1.5, 1e-5, Math::tan);
    assertTracks("asin", -1, 1, 5e-5, Math::asin);
    assertTracks("acos", -1, 1, 5e-5, Math::acos);
    assertTracks("atan", -20, 20, 2e-5, Math::atan);
    assertTracks("exp", -20, 20, 5e-5, Math::exp);
    assertTracks("log", 0.01, 100, 1e-5, Math::log);
    assertTracks("sinh", -5, 5, 5e-5, Math::sinh);
    assertTracks("tanh", -5, 5, 5e-5, Math::tanh);
    assertTracks("cbrt", -50, 50, 2e-6, Math::cbrt);
  }

  private void assertTracks(
      String function, double low, double high, double tolerance, DoubleUnaryOperator truth) {
    String code =
        "float x = mix(%s, %s, u); printf(\"%%.9g %%.9g\\n\", x, %s(x));"
            .formatted(low, high, function);
    List<String> lines = new Harness(folder).body("-g 101 1", code).lines().toList();
    assertEquals(101, lines.size());
    for (String line : lines) {
      String[] pair = line.split(" ", -1);
      double expected = truth.applyAsDouble(Float.parseFloat(pair[0]));
      double allowed = tolerance * Math.max(1, Math.abs(expected));
      assertEquals(expected, Double.parseDouble(pair[1]), allowed, function + " at " + pair[0]);
    }
  }

  /** At the only point u is 0.5, so {@code zero}, {@code inf} and {@code nan} are not constants. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 / zero | 0
          1e38 / (zero + 1e-38) | 0
          7 / (int)zero + 7 % (int)zero | 0
          sqrt(zero - 0.5) | 0
          pow(zero - 0.5, u) | 0
          pow(zero - 2, 3) | -8
          pow(zero, zero) | 1
          log(zero) | -87.3365
          round(zero - 2.5) | -3
          round(zero + 0.49999997) | 0
          mod(zero - 7, 3) | 2
          fmod(zero - 7, 3) | -1
          fmod(zero + 1e10, 7) | 4
          fmod(7, zero) | 0
          (int)nan == 1 << 31 | 1
          (int)inf == 1 << 31 | 1
          (nan == 1) + (nan < 1) + (nan > 1) + (nan != 1) | 4
          isnan(min(nan, 1)) | 1
          min(1, nan) | 1
          isinf(inf) + isfinite(u) + isfinite(nan) | 2
          0 * nan | 0
          mix(1, nan, 0) | 1
          dot(vector(0), vector(nan)) | 0
          length(normalize(vector(zero))) | 0
          (1 / matrix(zero)) == 1 | 1
          (matrix(u) * 4) == 2 | 1
          luminance(color(u * 2)) | 1
          spline(zero < 1 ? "no such basis" : "", u, knots) | 2
          """)
  void keepsTheRulesAtTheEdges(String expression, String expected) {
    String code =
        """
        float zero = u - 0.5, inf = 1e38 * (u * 100), nan = inf * zero;
        float knots[4] = { 0, 1, 3, 9 };
        printf("%%g", (float)(%s));
        """
            .formatted(expression);
    assertEquals(expected, new Harness(folder).body(code));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          noise(u > 0 ? "fuzz" : "cell", P) | Unknown noise type "fuzz"
          pnoise("simplex", P, P) | periodic noise type "simplex" is unknown, called from (test.osl:1)
          noise("gabor", P, "width", 2) | Unknown noise optional argument: "width", <int> (test.osl:1)
          luminance(transformc("cmyk", color(u))) | Unknown color space transformation "rgb" -> "cmyk"
          spline("linear", u, knots) | A spline needs at least 4 knots, and has 2 (test.osl:1)
          """)
  void reportsWhatItCannotDo(String expression, String message) {
    String code =
        "float knots[2] = { 0, 1 }; float r = %s; printf(\"%%d\", isfinite(r));"
            .formatted(expression);
    assertEquals("ERROR: " + message + "\n1", new Harness(folder).body(code));
  }
}
