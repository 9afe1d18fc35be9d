package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A layer whose output is known beforehand still runs, if it does anything else. */
class PlainLayersTest {
  @TempDir Path folder;

  /** The effect lies two layers before the one that prints, and each passes on a known value. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1 | setmessage("m", 2 * u)            | 1 1 1
      u | setmessage("m", 2 * u)            | 0.5 1 1
      1 | N = 7                             | 1 -1 7
      u | error("wrong")                    | Shader error [first]: wrong
      1 | warning("odd")                    | Shader warning [first]: odd
      1 | printf("ran ")                    | ran 1 -1 1
      1 | float x = P[int(9 * u)]           | Index [4] out of range
      u | point p = transform("nowhere", P) | nowhere
      """)
  void itsEffectsShow(String value, String effect, String expected) {
    String printed =
        new Harness(folder)
            .add("shader first(output float out = 0) { out = " + value + "; " + effect + "; }")
            .add("shader second(float in = 0, output float out = 0) { out = in; }")
            .add(
                "shader third(float in = 0) { float m = -1; if (in > 0) getmessage(\"m\", m); printf(\"%g %g %g\", in, m, N.z); }")
            .shade(
                "--layer a first --layer b second --layer c third --connect a out b in --connect b out c in");
    assertTrue(printed.contains(expected), printed);
  }
}
