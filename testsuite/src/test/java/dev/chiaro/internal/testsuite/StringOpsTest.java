package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StringOpsTest {
  @TempDir Path folder;

  /** Each expression uses {@code s}, first as a constant and then as a value that cannot fold. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          héllo   | %d    | strlen(s)                           | 6
          abc     | %s    | concat(s, "-", s)                   | abc-abc
          abc     | %d %d | getchar(s, 1), getchar(s, 3)        | 98 0
          é       | %d    | getchar(s, 0)                       | -61
          abc     | %d %d | startswith(s, ""), endswith(s, "b") | 1 0
          abcdef  | %s %s | substr(s, -2, 9), substr(s, 1, 2)   | ef bc
          ' 12x'  | %d    | stoi(s)                             | 12
          -9e99   | %d %g | stoi(s), stof(s)                    | -9 -inf
          0x10    | %d %g | stoi(s), stof(s)                    | 0 16
          a       | %d    | hash(s)                             | -1226869277
          ab      | %s    | format("%s:%03d:%.1f", s, 7, P)     | ab:007:0.5 0.5 1.0
          foo.tx  | %d %d | regex_search(s, "o+"), regex_match(s, "o+") | 1 0
          """)
  void foldingAndRunningAgree(String text, String format, String expression, String expected) {
    String print = "printf(\"%s\\n\", %s);".formatted(format, expression);
    String printed =
        new Harness(folder)
            .body("string s = \"%s\"; %s if (u > 2) s = \"\"; %s".formatted(text, print, print));
    assertEquals(expected + "\n" + expected, printed);
  }

  @Test
  void theDateAndTimeOfCompilingAreStrings() {
    String printed = new Harness(folder).body("printf(\"%s/%s\", __DATE__, __TIME__);");
    assertTrue(printed.matches("[A-Z][a-z]{2} [ 1-3]\\d \\d{4}/\\d\\d:\\d\\d:\\d\\d"), printed);
  }

  @Test
  void splitLeavesTheRestInTheLastPieceAndLaterElementsAlone() {
    assertEquals(
        "3 a b c  d \n2 x  c  d",
        new Harness(folder)
            .body(
                """
                string pieces[3];
                int n = split("  a b c  d ", pieces);
                printf("%d %s\\n", n, pieces);
                n = split("x,", pieces, ",");
                printf("%d %s\\n", n, pieces);
                """));
  }

  @Test
  void regexGivesTheBoundsOfGroups() {
    assertEquals(
        "1 1 5 2 4",
        new Harness(folder)
            .body(
                """
                int bounds[4];
                int found = regex_search("xa12b", bounds, "a([[:digit:]]+)b");
                printf("%d %d", found, bounds);
                """));
  }

  /** Each look-up must not search all that was set before. */
  @Test
  void aShaderMaySetVeryManyMessages() {
    String statements =
        """
        for (int i = 0; i < 100000; ++i) setmessage(format("m%d", i), i);
        int found = 0;
        getmessage("m99999", found);
        printf("%d", found);
        """;
    Harness.Result result = Harness.command("testshade", "--batched", "--expr", statements);
    assertEquals("99999", result.text().strip());
  }

  @Test
  void aMalformedRegexIsAnErrorAndNoMatch() {
    assertEquals(
        "ERROR: Malformed regular expression \"(\" (test.osl:1)\n0",
        new Harness(folder).body("printf(\"%d\", regex_search(\"a\", \"(\"));"));
  }

  @Test
  void pointsPrintInOrderWhateverTheThreads() {
    String printed =
        new Harness(folder)
            .body(
                "-t 4 -g 700 3",
                """
                int index;
                getattribute("shading:index", index);
                for (int i = 0; i <= index % 2; i++) printf("%d\\n", index);
                """);
    List<String> expected =
        IntStream.range(0, 2100)
            .flatMap(i -> i % 2 == 0 ? IntStream.of(i) : IntStream.of(i, i))
            .mapToObj(Integer::toString)
            .toList();
    assertEquals(expected, printed.lines().toList());
  }

  @Test
  void repeatedErrorsAreDroppedUnlessAskedFor() {
    String body = "error(\"bad %d\", u > 0.7); warning(\"odd\");";
    assertEquals(
        """
        ERROR: Shader error [test]: bad 0
        WARNING: Shader warning [test]: odd
        ERROR: Shader error [test]: bad 1\
        """,
        new Harness(folder).body("-g 3 1", body));
    assertEquals(
        6, new Harness(folder).body("-g 3 1 --options error_repeats=1", body).lines().count());
  }

  @Test
  void fprintfAppends() throws IOException {
    Path file = folder.resolve("log.txt");
    new Harness(folder).body("-g 2 1", "fprintf(\"" + file + "\", \"%g;\", u);");
    assertEquals("0;1;".repeat(6), Files.readString(file));
  }
}
