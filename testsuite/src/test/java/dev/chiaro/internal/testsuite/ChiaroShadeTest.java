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
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChiaroShadeTest {
  private static final String FLAT =
      "shader flat(color tint = 1, output float mask = 0, output color result = 0) { result = tint;"
          + " }";

  @TempDir Path folder;

  private Result shade(Path input, String... flags) {
    List<String> args =
        new ArrayList<>(List.of("shade", input.toString(), "-o", picture().toString()));
    args.addAll(List.of(flags));
    return Harness.command("chiaro", args.toArray(String[]::new));
  }

  private Path picture() {
    return folder.resolve("out.png");
  }

  private int corner() throws IOException {
    return ImageIO.read(picture().toFile()).getRGB(0, 0) & 0xffffff;
  }

  @ParameterizedTest
  @ValueSource(strings = {"marble.osl", "wood.osl", "mandelbrot.osl", "floor.oslgroup"})
  void bothBackEndsMakeTheSamePictureOfEachExample(String name) throws IOException {
    Path example = Path.of("../shaders/examples", name);
    assertEquals(new Result(0, ""), shade(example, "--size", "37x19", "--depth", "uint16"));
    byte[] wide = Files.readAllBytes(picture());
    assertEquals(
        new Result(0, ""),
        shade(example, "--size", "37x19", "--depth", "uint16", "--backend", "scalar"));
    assertArrayEquals(wide, Files.readAllBytes(picture()));
    BufferedImage image = ImageIO.read(picture().toFile());
    assertTrue(IntStream.of(image.getRGB(0, 0, 37, 19, null, 0, 37)).distinct().count() > 50);
  }

  @Test
  void takesSourceCompiledShadersAndGroups() throws IOException {
    assertEquals(
        new Result(0, ""),
        shade(
            Files.writeString(folder.resolve("é a.osl"), FLAT),
            "--size",
            "1x1",
            "--param",
            "tint=1,0,0"));
    assertEquals(0xff0000, corner());
    new Harness(folder).add(FLAT);
    assertEquals(
        new Result(0, ""), shade(folder.resolve("flat.oso"), "--size", "1x1", "--output", "mask"));
    assertEquals(0, corner());
    Path group =
        Files.writeString(
            folder.resolve("g.oslgroup"), "shader flat a; shader flat b; connect a.result b.tint");
    assertEquals(new Result(0, ""), shade(group, "--size", "1x1", "--param", "a.tint=0.5"));
    assertEquals(0xbcbcbc, corner());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --size    | big      | --size needs a width and a height
          --param   | hue=1    | no parameter is called 'hue'
          --param   | tint=1,2 | has type color, so it cannot be '1,2'
          --output  | Cout     | no parameter is called 'Cout'
          --backend | gpu      | Invalid value for option '--backend'
          """)
  void wrongFlagsFailWithAMessage(String flag, String value, String expected) throws IOException {
    Result result = shade(Files.writeString(folder.resolve("flat.osl"), FLAT), flag, value);
    assertTrue(result.status() != 0 && result.text().contains(expected), result.text());
    assertFalse(Files.exists(picture()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Cout = oops;                 | bad.osl:2:8: error:
          Cout = Cout[int(u * 9)];     | out of range
          while (u < 2) Cout += 1;     | stopped by --timeout
          """)
  void anyErrorFailsAndKeepsTheOldPicture(String body, String expected) throws IOException {
    Files.writeString(picture(), "old");
    Path source =
        Files.writeString(
            folder.resolve("bad.osl"), "shader bad(output color Cout = 0) {\n" + body + "\n}");
    Result result =
        shade(source, "--size", "4x4", "--timeout", body.startsWith("while") ? "0.2" : "600");
    assertTrue(result.status() == 1 && result.text().contains(expected), result.text());
    assertEquals("old", Files.readString(picture()));
  }
}
