package dev.chiaro.internal.testsuite.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.testsuite.Harness;
import dev.chiaro.internal.testsuite.Harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceTest {
  @TempDir Path folder;

  @Test
  void assignmentsComeInOrderWithoutThoseOfTheStandardFunctions() throws IOException {
    String source =
        """
        float twice(float a) { float b = 2 * a; return b; }
        shader s(output color c = 0) {
          float x = smooth_linearstep(0, 1, u, 0.1), a[3];
          for (int i = 0; i < 2; i++)
            a[i + 1] = twice(v + i);
          if (u > 0.5) c = 1; else c[2] = clamp(a[2], 0, 2);
          matrix m; m[1][2] = x; string t = format("é%d\\n", 3);
          Ci = x * emission();
        }
        """;
    assertEquals(
        new Result(
            0,
            """
            a b.osl:3: x = 0.375
            a b.osl:4: i = 0
            a b.osl:1: b = 1.25
            a b.osl:5: a[1] = 1.25
            a b.osl:4: i = 1
            a b.osl:1: b = 3.25
            a b.osl:5: a[2] = 3.25
            a b.osl:4: i = 2
            a b.osl:6: c[2] = 2
            a b.osl:7: m[1][2] = 0.375
            a b.osl:7: t = "é3\\n"
            a b.osl:8: Ci = (0.375, 0.375, 0.375) * emission ()

            no line made a NaN or an infinity
            """),
        trace(source, "--size", "4x4", "--pixel", "1,2"));
  }

  @Test
  void theFirstInfinityAndTheFirstNanAreFoundPastTheLimitAndInTemporaries() throws IOException {
    String source =
        """
        shader s(float big = 1e30, output float f = 0) {
          float x = big * 2 * u;
          x = x * x;
          f = (x - 2 * x) > 0;
        }
        """;
    assertEquals(
        """
        a b.osl:2: x = 1e+30
        ... and 2 more; --limit shows more, and --only fewer

        first infinity: a b.osl:3
            x = x * x;
            'mul' gave x = inf from x = 1e+30 and x = 1e+30
        first NaN: a b.osl:4
            f = (x - 2 * x) > 0;
            'sub' gave nan from x = inf and inf
        """,
        trace(source, "--size", "1x1", "--pixel", "0,0", "--limit", "1")
            .text()
            .replace("-nan", "nan"));
  }

  @Test
  void theClosuresOfAnyRendererAreShown() throws IOException {
    String source =
        """
        closure color glaze(string model, normal n, closure color under) [[ int builtin = 1 ]];
        surface s() { Ci = glaze("wet", N, diffuse(N), "depth", 2); }
        """;
    Result result = trace(source, "--pixel", "0,0");
    assertEquals(0, result.status(), result.text());
    assertTrue(
        result.text().matches("(?s).*Ci = .* glaze .*wet.* diffuse .*depth., 2.*"), result.text());
  }

  @Test
  void imagesAreFoundBesideTheShader() throws IOException {
    Path grey =
        Files.writeString(folder.resolve("grey.osl"), "shader grey(output color c = 0.25) {}");
    Harness.command(
        "chiaro",
        "shade",
        grey.toString(),
        "--size",
        "4x4",
        "-o",
        folder.resolve("grey.exr").toString());
    assertEquals(
        new Result(0, "a b.osl:1: f = 0.25\n\nno line made a NaN or an infinity\n"),
        trace(
            "shader s(output float f = 0) { f = texture(\"grey.exr\", u, v); }",
            "--pixel",
            "256,256"));
  }

  @Test
  void aLayerThatThePointDoesNotNeedIsNotRun() {
    String group = "../shaders/examples/floor.oslgroup";
    String text =
        Harness.command("chiaro", "trace", group, "--pixel", "200,120", "--only", "Cout").text();
    assertEquals(
        List.of("layer stone (marble)", "layer tiles (checker)"),
        text.lines().filter(line -> line.startsWith("layer")).toList());
  }

  @Test
  void theTracedValueIsTheShadedOne() throws IOException {
    String source =
        "shader s(output float f = 0) { f = Dx(noise(\"perlin\", 9.3 * point(u, v, 1))); printf(\"%g\\n"
            + "\", f); }";
    List<String> shaded =
        new Harness(folder).add(source).shade("-g 3 2 --center s").lines().toList();
    String traced = trace(source, "--size", "3x2", "--pixel", "1,1").text();
    assertTrue(traced.startsWith("a b.osl:1: f = " + shaded.get(4) + "\n"), traced);
  }

  @Test
  void badPixelsAndEndlessLoopsFail() throws IOException {
    String endless = "shader s() { float x = 0; while (u > 0) x += 1; }";
    assertEquals(
        new Result(1, "error: pixel 512,0 lies outside a picture of size 512x512\n"),
        trace(endless, "--pixel", "512,0"));
    assertTrue(trace(endless, "--pixel", "3").text().startsWith("error: --pixel needs"));
    Result stopped = trace(endless, "--pixel", "1,1", "--limit", "2", "--timeout", "0.2");
    assertEquals(1, stopped.status());
    assertTrue(stopped.text().endsWith("stopped by --timeout after 0.2 s\n"), stopped.text());
  }

  private Result trace(String source, String... flags) throws IOException {
    Path file = Files.writeString(folder.resolve("a b.osl"), source);
    return Harness.command(
        "chiaro",
        Stream.concat(Stream.of("trace", file.toString()), Stream.of(flags))
            .toArray(String[]::new));
  }
}
