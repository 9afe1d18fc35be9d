package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Variables, arrays, run-time checks and lazy layers. At the only point, u is 0.5. */
class LoweringTest {
  private static final String LOUD =
      "shader loud(output float out = 0) { printf(\"ran \"); out = u * 4; }";

  @TempDir Path folder;

  private String body(String statements) {
    return new Harness(folder).body(statements);
  }

  @Test
  void aLocalKeepsItsValueFromOneTurnToTheNext() {
    assertEquals(
        "0 0 5 5",
        body(
            """
            for (int i = 0; i < 8 * u; ++i) { int kept; printf("%d ", kept); if (i == 1) kept = 5; }
            """));
  }

  @Test
  void aValueSetInOneTurnSurvivesABreakInTheNext() {
    assertEquals(
        "20",
        body(
            """
            int last = -1;
            for (int i = 0; ; ++i) { if (i > 4 * u) break; last = 10 * i; }
            printf("%d", last);
            """));
  }

  @Test
  void anInnerLoopAfterTheLastReadStillFeedsTheOuterLoop() {
    assertEquals(
        "1 12 22",
        body(
            """
            int x = 1;
            for (int i = 1; i < 8 * u; ++i) {
                printf("%d ", x);
                for (int j = 0; j < 9; ++j) { if (j > 4 * u) break; x = 10 * i + j; }
            }
            """));
  }

  @Test
  void continueInADoLoopGoesToTheTest() {
    assertEquals(
        "1 3 4",
        body(
            """
            int i = 0;
            do { if (++i == 4 * u) continue; printf("%d ", i); } while (i < 8 * u);
            """));
  }

  @Test
  void returnLeavesNestedLoopsWithItsValue() {
    assertEquals(
        "23 -1",
        body(
            """
            int find(int product) {
                for (int i = 1; i < 4; ++i)
                    for (int j = 1; j < 4; ++j)
                        if (i * j == product) return 10 * i + j;
                return -1;
            }
            printf("%d %d", find((int)(12 * u)), find((int)(14 * u)));
            """));
  }

  /** The lengths lie on each side of those at which an array's storage changes. */
  @ParameterizedTest
  @ValueSource(ints = {2, 4, 5, 8, 9, 64, 65, 300})
  void arraysOfAnyLengthStartAtZeroAndCopyWhole(int length) {
    String code =
        """
        color a[N_], b[N_];
        int middle = (int)(u * N_);
        a[middle] = color(1, u, 3);
        b = a;
        a[middle][1] = 7;
        printf("%g, %g, %g, %g", b[middle], a[middle], b[middle - 1], Dx(b[middle]));
        """;
    assertEquals("1 0.5 3, 1 7 3, 0 0 0, 0 1 0", body(code.replace("N_", "" + length)));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 5, 20_000})
  void constantTablesAreIndexed(int length) {
    String squares =
        IntStream.range(0, length).mapToObj(i -> "" + i * i).collect(Collectors.joining(", "));
    String code =
        "int table[%d] = { %s }; printf(\"%%d\", table[(int)(u * %d)]);"
            .formatted(length, squares, length);
    assertEquals("" + (length / 2) * (length / 2), body(code));
  }

  @Test
  void aTableAssignedOnOnePathIsZeroOnTheOther() {
    assertEquals(
        "0",
        body("int a[3], b[3] = { 4, 5, 6 }; if (u > 1) a = b; printf(\"%d\", a[(int)(2 * u)]);"));
  }

  @Test
  void anIndexOutOfRangeIsReportedAndClamped() {
    String printed = body("int a[3] = { 4, 5, 6 }; printf(\"%d\", a[(int)(u * 10)]);");
    assertTrue(printed.startsWith("ERROR: Index [5] out of range a[0..2]: test.osl:1 ("), printed);
    assertTrue(printed.endsWith("shader test)\n6"), printed);
  }

  @Test
  void anIndexIsClampedWithoutRangeChecking() {
    assertEquals(
        "1",
        new Harness(folder)
            .body(
                "--options range_checking=0",
                "color c = color(1, 2, 3); printf(\"%g\", c[(int)(-9 * u)]);"));
  }

  @Test
  void theNanCheckNamesTheVariableAndTheOp() {
    assertEquals(
        "ERROR: Detected inf value in big at test.osl:1 (op mul)\ninf",
        new Harness(folder)
            .body("--debugnan", "float a = u * 3e38, big = a * a; printf(\"%g\", big);"));
  }

  @Test
  void theUnassignedCheckReportsOnceAndCarriesOnWithZero() {
    String printed =
        new Harness(folder)
            .body("--debuguninit", "float x; if (u > 1) x = 1; printf(\"%g %g\", x + 1, x + 2);");
    assertTrue(printed.startsWith("ERROR: Detected possible use of uninitialized"), printed);
    assertEquals("1 2", printed.substring(printed.indexOf('\n') + 1));
  }

  @Test
  void theUnassignedCheckLooksAtConditions() {
    String printed = new Harness(folder).body("--debuguninit", "int k; if (k) printf(\"taken\");");
    assertTrue(printed.endsWith("'if', arg 0)"), printed);
  }

  @Test
  void anExitInADefaultEndsTheLayerThere() {
    String source =
        """
        float leave() { if (u > 0.5) exit(); return 9; }
        shader test(output float o = 2, float a = leave(), float b = 2 * u + 1) { o = a + b; }
        """;
    assertEquals(
        "\nPixel (0, 0):\n  o : 10\nPixel (1, 0):\n  o : 2",
        new Harness(folder).add(source).shade("-g 2 1 --print -o o null test"));
  }

  @Test
  void anElementOfAnArrayOfStructsMayHaveAnOpOfItsOwn() throws IOException {
    Files.writeString(
        folder.resolve("old.oso"),
        """
        OpenShadingLanguage 1.00
        shader old
        local struct A[2] all
        temp struct A one
        const int $1 1
        const string $2 "ran"
        code ___main___
         aref one all $1
         printf $2 %argrw{"r"}
         end
        """);
    assertEquals("ran", new Harness(folder).shade("old"));
  }

  private String fedByLoud(String expression) {
    String printed =
        new Harness(folder)
            .add(LOUD)
            .add("shader use(float in = 0) { printf(\"%%g\", %s); }".formatted(expression))
            .shade("--layer a loud --layer b use --connect a out b in");
    return printed.substring(printed.lastIndexOf('\n') + 1);
  }

  @Test
  void aLayerRunsOnlyWhereItsValueCounts() {
    assertEquals("ran 4", fedByLoud("in + in"));
    assertEquals("0", fedByLoud("in * 0"));
    assertEquals("7", fedByLoud("u > 1 ? in : 7.0"));
    assertEquals("7", fedByLoud("mix(7, in, u - 0.5)"));
    assertEquals("ran 4.5", fedByLoud("mix(7, in, u)"));
    assertEquals("ran 2", fedByLoud("(u > 1 ? in : 0.0) + in"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2 | ran 2 2 2",
        "P | ran 0.5 0.5 1",
        "color(2, u, v) | ran 2 0.5 0.5",
        "u | ran 0.5 0.5 0.5"
      })
  void aLayerWithEffectsRunsWhateverItsOutputIs(String value, String expected) {
    String printed =
        new Harness(folder)
            .add("shader a(output color out = 0) { printf(\"ran \"); out = " + value + "; }")
            .add("shader b(color in = 0) { printf(\"%g\", in); }")
            .shade("--layer a a --layer b b --connect a out b in");
    assertEquals(expected, printed.substring(printed.lastIndexOf('\n') + 1));
  }

  @Test
  void aLayerIsEagerOnlyForAGlobalThatItCanStillWrite() {
    String printed =
        new Harness(folder)
            .add("shader a(int bump = 0) { printf(\"%d \", bump); if (bump) N = -N; }")
            .add("shader b() { printf(\"%g\", N[2]); }")
            .shade("--options lazyglobals=0 --layer x a --param bump 1 --layer y a --layer z b");
    assertEquals("1 -1", printed);
  }

  @Test
  void anUnknownOpIsRefusedWithItsPlace() throws IOException {
    Harness harness = new Harness(folder).add("shader test() {\n printf(\"%g\", cbrt(u)); }");
    Path oso = folder.resolve("test.oso");
    Files.writeString(oso, Files.readString(oso).replace("\tcbrt", "\tquux"));
    Harness.Result result = harness.testshade("test");
    assertTrue(
        result.text().contains("test.osl:2: the operation 'quux' is not supported"), result.text());
  }

  @Test
  void eachIndexOfAnArrayInAnArrayOfStructsIsCheckedAndClampedAlone() {
    String printed =
        new Harness(folder)
            .add(
                """
                struct Row { float cells[3]; };
                shader test() {
                  Row rows[2] = {{{1, 2, 3}}, {{4, 5, 6}}};
                  int far = int(8 * u);
                  printf("%g %g %g", rows[0].cells[far], rows[far].cells[0], rows[1].cells[-far]);
                }
                """)
            .shade("test");
    assertEquals(
        "[4] out of range rows.cells[0..2]\n[4] out of range rows[0..1]\n[-4] out of range rows.cells[0..2]\n3 4 4",
        printed.replaceAll("ERROR: Index |: test.osl.*", ""));
  }
}
