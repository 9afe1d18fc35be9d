package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.testsuite.Harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("gpu")
class GroupsTest {
  @TempDir Path folder;
  private Harness harness;

  @BeforeEach
  void addShaders() {
    harness =
        new Harness(folder)
            .add(
                """
                struct Pair { float a; string b; };
                shader source(output float f = 0, output color c = 0, output float row[3] = {0, 0, 0},
                              output Pair pair = {0, ""}) {
                  f = 2 * u; c = color(u, 7, 8); row[1] = u; pair.a = u; pair.b = "b";
                }\
                """)
            .add(
                """
                struct Pair { float a; string b; };
                shader sink(float f = 0, color c = 0, float row[] = {9}, Pair pair = {0, ""}, string s = "",
                            float shut = 0 [[ int allowconnect = 0 ]]) {
                  printf("%g|%g|%g|%g %s|%s\\n", f, c, row, pair.a, pair.b, s);
                }\
                """);
  }

  private Result group(String text) {
    return harness.testshade("--group", text);
  }

  private String printed(String text) {
    return group(text).text().strip();
  }

  @Test
  void aGlobalThatALayerUsesMayFeedALaterLayer() {
    Harness layers =
        new Harness(folder)
            .add("shader base() { N = normal(u, 2, 3); Ci = v * emission(); }")
            .add("shader coat(float y = 0, closure color c = 0) { printf(\"%g %s\", y, c); }");
    String printed =
        layers.shade("--layer a base --layer b coat --connect a N[1] b y --connect a Ci b c");
    assertEquals("2 (0.5, 0.5, 0.5) * emission ()", printed.lines().toList().getLast());
    assertEquals(
        1, layers.testshade("base", "base", "--connect", "base_0", "N", "base_1", "N").status());
  }

  @Test
  void connectionsCarryNumbersComponentsArraysAndStructs() {
    assertEquals(
        "7|1 0.5 1|0 0.5 0|0.5 b|",
        printed(
            """
            shader source a; shader sink b;
            connect a.c[1] b.f; connect a.f b.c; connect a.row[1] b.c[1];
            connect a.row b.row; connect a.pair b.pair;
            """));
  }

  @Test
  void valuesFillTriplesAndSizeArrays() {
    assertEquals(
        "0|3 3 3|1 2|4 |a;b",
        printed(
            "param float c 3, float[] row 1 2; param float pair.a 4; param string s \"a;b\"; shader"
                + " sink b"));
  }

  @Test
  void aValueOfTheWrongTypeIsAWarning() {
    assertEquals(
        "WARNING: parameter sink_0.f has type float, so it takes no value of type int\n"
            + "0|0 0 0|9|0 |",
        harness.shade("--param f 1 sink"));
    assertEquals(
        "1|0 0 0|9|0 |", harness.shade("--options relaxed_param_typecheck=1 --param f 1 sink"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          connect a.c b.f         | cannot connect a.c (color) to b.f (float)
          connect b.f a.f         | the source must come first
          connect x.f b.f         | no layer is called "x"
          connect a.g b.f         | has no parameter "g"
          connect a.c[3] b.f      | the index must be from 0 to 2
          connect a.f[0] b.f      | a float has no parts to index
          connect a.f b.shut      | allowconnect=0
          connect a               | expected 'layer.parameter'
          shader absent x         | cannot find shader "absent"
          param float f 1         | no shader follows this parameter
          param float f 1 2;      | --group:2:17:
          param float[9999999] f; | is not a type
          param float f [[int x=1]] | no hint is called 'x'
          frobnicate              | expected 'param', 'shader' or 'connect'
          """)
  void mistakesAreNamedWithTheirPlace(String statement, String expected) {
    Result result = group("shader source a; shader sink b;\n" + statement);
    assertEquals(1, result.status());
    assertTrue(
        result.text().contains("--group:2:") && result.text().contains(expected), result.text());
  }

  @Test
  void aSerializedGroupReadsBackUnchanged() {
    String text =
        """
        shader source a ;
        param float f 0.100000001 [[int interpolated=1]] [[int interactive=1]] ;
        param float[2] row 1 2 ;
        param string s "é \\"q\\"\\n" ;
        shader sink b ;
        connect a.row[1] b.c[2] ;
        """;
    String printed = harness.testshade("--oslquery", "--group", text).text();
    assertTrue(printed.startsWith("Shader group:\n---\n" + text + "\n---\n"), printed);
  }

  @Test
  void aGroupFileMayBeSavedAnyWay() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("my gröup"), "\ufeffparam float f 1;\r\nshader sink b;\r\n");
    assertEquals("1|0 0 0|9|0 |", printed(file.toString()));
  }

  @Test
  void interactiveParametersChangeBetweenIterations() {
    assertEquals(
        "1|0 0 0|9|0 |x\n2|0 0 0|9|0 |y",
        harness.shade(
            "--param:interactive=1 f 1.0 --param:interactive=1 s x --shader sink b --iters 2"
                + " --reparam b f 2.0 --reparam b s y"));
  }

  @Test
  void entryLayersRunInTheOrderGiven() {
    assertEquals(
        "Entry layers: b(1) a(0)\n0|0 0 0|9|0 |B\n0|0 0 0|9|0 |A",
        harness.shade(
            "--param s A --shader sink a --param s B --shader sink b --shader sink c --entry b"
                + " --entry a"));
  }
}
