package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.testsuite.Harness.Result;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestshadeTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -g 3 2                             | 1 1 1;0.5 0 1;0.5 0 0
          -g 4 2 --center                    | 0.875 0.75 1;0.25 0 0.5;0.333333 0 0
          -res 3 2 -scaleuv 2 4 -offsetuv 1 0 | 3 4 1;1 0 4;1 0 0
          -g 3 2 --vary_udxdy --vary_pdxdy   | 1 1 1;0 1 1;0 0 0.5
          """)
  void theLastPointHasTheseGlobals(String flags, String expected) {
    String printed =
        new Harness(folder)
            .body(flags, "printf(\"%g;%g %g %g;%g\\n\", P, Dx(u), Dy(u), Dy(v), Dx(P));");
    assertEquals(expected, printed.lines().toList().getLast());
  }

  @Test
  void printedPixelsComeBeforeWhatShadersPrint() {
    Harness harness =
        new Harness(folder)
            .add(
                "shader test(output color c = 0, output int i = 0) { c = u; i = 3; printf(\"hi\\n"
                    + "\"); }");
    assertEquals(
        """

        Output c to c.tif
        Pixel (0, 0):
          c : 0 0 0
          i : 3
        Pixel (1, 0):
          c : 1 1 1
          i : 3
        hi
        hi\
        """,
        harness.shade("-g 2 1 --print -o c c.tif -o test_0.i null -o absent null test"));
  }

  @Test
  void batchesLandOnTheirOwnPixels() throws IOException {
    Path file = folder.resolve("out.tif");
    Result result =
        new Harness(folder)
            .testshade(
                "-t",
                "3",
                "-g",
                "86",
                "52",
                "-d",
                "uint8",
                "-o",
                "result",
                file.toString(),
                "--expr",
                "result = color(s, t, 0)");
    assertEquals(0, result.status(), result.text());
    BufferedImage image = ImageIO.read(file.toFile());
    for (int y = 0; y < 52; y++) {
      for (int x = 0; x < 86; x++) {
        assertArrayEquals(
            new int[] {3 * x, 5 * y, 0}, image.getRaster().getPixel(x, y, new int[3]));
      }
    }
  }

  @Test
  void aTimeoutStopsAnEndlessLoopAndWritesNothing() {
    Path file = folder.resolve("out.tif");
    Result result =
        new Harness(folder)
            .testshade(
                "--timeout",
                "0.2",
                "-g",
                "64",
                "64",
                "-o",
                "result",
                file.toString(),
                "--expr",
                "while (u < 2) result += 1");
    assertEquals(1, result.status());
    assertTrue(
        result.text().endsWith("ERROR: shading was stopped by --timeout after 0.2 s\n"),
        result.text());
    assertFalse(Files.exists(file));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --frob test                  | unknown flag '--frob'
          test -g 2                    | -g must be followed by WIDTH HEIGHT
          -g two 2 test                | -g needs a whole number, not 'two'
          -g 0 2 test                  | cannot shade 0 x 2 points
          -d double test               | -d needs uint8
          -o Cout a.bmp test           | the name must end in
          --param:type=tensor a 1 test | 'tensor' is not a type
          test --param a 1             | no shader follows --param a
          --entry x test               | no layer is called "x"
          absent                       | cannot find shader "absent"
          -t 1                         | no shader or group is given
          """)
  void mistakesFailWithAMessage(String arguments, String expected) {
    Result result =
        new Harness(folder)
            .add("shader test(output color Cout = 0) {}")
            .testshade(arguments.split(" ", -1));
    assertEquals(1, result.status());
    assertTrue(
        result.text().contains("ERROR: ") && result.text().contains(expected), result.text());
  }
}
