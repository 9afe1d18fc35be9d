package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MissingImagesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          c = texture("", u, v, "alpha", a) | ERROR: Could not open file: : No such file or directory / 0 0 0, 0, -
          c = environment("no", P, "fill", u, "alpha", a) | ERROR: Could not open file: no: No such file or directory / 0.5 0.5 0.5, 0.5, -
          c = texture3d("no", P, "missingcolor", P, "errormessage", s) | 0.5 0.5 1, 7,
          c = texture("no", u, v, 1, 0, 0, 1, "missingalpha", u, "alpha", a) | 0 0 0, 0.5, -
          a = texture("no", u, v, "missingcolor", color(1, 2, 3)) | 7 7 7, 1, -
          c = texture("no", u, v, "errormessage", s); s = s != "" ? "set" : s | 0 0 0, 7, set
          int n = 7; a = gettextureinfo("no", "exists", n); c = n | 0 0 0, 1, -
          a = gettextureinfo("no", u, v, "format", s) | ERROR: Could not open file: no: No such file or directory / 7 7 7, 0, -
          """)
  void aMissingFileGivesWhatTheOptionsSay(String statement, String expected) {
    String code =
        "color c = 7; float a = 7; string s = \"-\"; %s; printf(\"%%g, %%g, %%s\", c, a, s);"
            .formatted(statement);
    assertEquals(expected, new Harness(folder).body(code).replace("\n", " / "));
  }

  @Test
  void aFileIsReportedOnceHoweverManyAskForIt() {
    String code =
        """
        int n = 0;
        color c = texture("no", u, v) + environment("no", P);
        printf("%g ", c[0] + gettextureinfo("no", "channels", n));\
        """;
    assertEquals(
        "ERROR: Could not open file: no: No such file or directory\n0 0 0",
        new Harness(folder).body("--options error_repeats=1 -t 1 -g 3 1", code));
  }

  /** A GPU never has the cause. */
  @ParameterizedTest
  @ValueSource(strings = {"-O2", "--batched"})
  void onlyTheFirstErrorMessageHasTheCause(String mode) {
    String code =
        "string e; float f = texture(\"no\", u, v, \"errormessage\", e); printf(\"%s|\", e);";
    String text = Harness.command("testshade", mode, "-g", "2", "1", "--expr", code).text();
    assertTrue(text.contains("Could not open file: no: No such file or directory|unknown|"), text);
  }

  @Test
  void aLookUpThatNeverRunsIsNoError() {
    assertEquals("", new Harness(folder).body("if (u > 2) printf(\"%g\", texture(\"no\", u, v));"));
  }

  @Test
  void aLayerThatOnlyLooksUpAnImageIsNotFoldedAway() {
    String text =
        new Harness(folder)
            .add("shader map(output float f = 0) { f = texture(\"no\", u, v); }")
            .add("shader use(float f = 0) { printf(\"%g\", f); }")
            .shade("map use --connect map_0 f use_1 f");
    assertTrue(text.endsWith("no: No such file or directory\n0"), text);
  }
}
