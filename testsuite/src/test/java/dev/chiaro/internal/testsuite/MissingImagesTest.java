package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MissingImagesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          c = texture("", u, v, "alpha", a) | ERROR: texture() finds no image "" / 0 0 0, 0, -
          c = environment("no", P, "fill", u, "alpha", a) | ERROR: environment() finds no image "no" / 0.5 0.5 0.5, 0.5, -
          c = texture3d("no", P, "missingcolor", P, "errormessage", s) | 0.5 0.5 1, 7,
          c = texture("no", u, v, 1, 0, 0, 1, "missingalpha", u, "alpha", a) | 0 0 0, 0.5, -
          a = texture("no", u, v, "missingcolor", color(1, 2, 3)) | 7 7 7, 1, -
          c = texture("no", u, v, "errormessage", s) | 0 0 0, 7, texture() finds no image "no"
          int n = 7; a = gettextureinfo("no", "exists", n); c = n | 0 0 0, 1, -
          a = gettextureinfo("no", u, v, "format", s) | ERROR: gettextureinfo() finds no image "no" / 7 7 7, 0, -
          """)
  void aMissingFileGivesWhatTheOptionsSay(String statement, String expected) {
    String code =
        "color c = 7; float a = 7; string s = \"-\"; %s; printf(\"%%g, %%g, %%s\", c, a, s);"
            .formatted(statement);
    assertEquals(expected, new Harness(folder).body(code).replace("\n", " / "));
  }

  @Test
  void aLayerThatOnlyLooksUpAnImageIsNotFoldedAway() throws IOException {
    Path image = Files.writeString(folder.resolve("a.tx"), "");
    Harness.Result result =
        new Harness(folder)
            .add("shader map(output float f = 0) { f = texture(\"" + image + "\", u, v); }")
            .add("shader use(float f = 0) { printf(\"%g\", f); }")
            .testshade("map", "use", "--connect", "map_0", "f", "use_1", "f");
    assertEquals(1, result.status(), result.text());
  }

  @Test
  void aFileThatExistsIsRefusedWithThePlaceOfTheCall() throws IOException {
    Path image = Files.writeString(folder.resolve("a.tx"), "");
    Harness harness =
        new Harness(folder)
            .add(
                """
                shader test(string file = "", output color Cout = 0) {
                    Cout = texture(file, u, v, "missingcolor", color(1));
                }
                """);
    for (String name : new String[] {image.toString(), "tile.<UDIM>.tx"}) {
      String message = "texture() cannot read \"" + name + "\": images are not supported\n";
      assertEquals(
          new Harness.Result(1, "ERROR: test.osl:2: " + message),
          harness.testshade("--param", "file", name, "test"));
    }
  }
}
