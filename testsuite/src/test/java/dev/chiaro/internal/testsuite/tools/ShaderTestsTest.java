package dev.chiaro.internal.testsuite.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.testsuite.Desk;
import dev.chiaro.internal.testsuite.Harness;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

/** {@code chiaro test}. */
class ShaderTestsTest {
  private static final String RAMP =
      """
      shader ramp(float k = 1, output color Cout = 0, output int n = 0) {
        Cout = color(u, v, u > 0.75 ? %s : 0);
        n = 100000000 + %s;
        if (u < 0.2 && v < 0.2) printf("at %%g é\\n", k * u);
      }
      """;

  private Desk desk;

  @BeforeEach
  void writeShaders(@TempDir Path folder) throws IOException {
    desk = new Desk(folder);
    desk.write("s/ramp.osl", RAMP.formatted("0.5", "0"));
  }

  private Harness.Result test(String flags) {
    return desk.run(("chiaro test @s --diffs @diffs " + flags).strip());
  }

  @Test
  void theExamplesGiveWhatIsStored() {
    // The looks that a user has saved there have nothing stored.
    String examples =
        Stream.of(new File("../shaders/examples").listFiles())
            .map(File::getPath)
            .filter(name -> name.matches(".*\\.osl(group)?") && !name.contains("-look"))
            .collect(Collectors.joining(" "));
    Harness.Result result = desk.run("chiaro test --diffs target/diffs " + examples);
    assertEquals(0, result.status(), result.text());
    assertTrue(result.text().matches("(?s).*\n[1-9][0-9]+ passed\n"), result.text());
  }

  @Test
  void resultsAreStoredOnceAndHoldOnEachBackEnd() throws IOException {
    desk.write("s/deep/look.oslgroup", "param float k 2; shader ramp a;");
    desk.write("s/matte.osl", "surface matte() { Ci = 0.5 * diffuse(N); }");
    assertTrue(test("-I @s").text().endsWith("--update stores results\n3 failed\n"));
    assertTrue(
        test("-I @s --update --backend wide,scalar").text().endsWith("3 passed, 3 updated\n"));
    assertEquals(
        List.of("matte.osl.png", "ramp.osl.png", "ramp.osl.txt"),
        Stream.of(desk.path("s/expected").toFile().list()).sorted().toList());
    String values = desk.read("s/deep/expected/look.oslgroup.txt");
    assertTrue(values.startsWith("chiaro-values 1\nCout at 0,0 = 0.125 0.125 0.0\n"), values);
    assertTrue(values.endsWith("n at 3,3 = 100000000\n> at 0.25 é\n"), values);

    String saved = "\ufeff" + values.replace("\n", "\r\n");
    desk.write("s/deep/expected/look.oslgroup.txt", saved);
    Harness.Result again = test("-I @s --update --tolerance 0 --backend vectors,bytecode");
    assertTrue(again.text().endsWith("\n6 passed\n"), again.text());
    assertEquals(saved, desk.read("s/deep/expected/look.oslgroup.txt"));
    assertFalse(Files.exists(desk.path("diffs")));
  }

  @Test
  void aChangeFailsWithItsLinesAndAPictureOfTheDifference() throws IOException {
    assertEquals(0, test("--update").status());
    desk.ok("chiaro shade @s/ramp.osl --size 40x70 -o @s/expected/ramp.osl.exr");
    desk.ok("chiaro shade @s/ramp.osl --size 9x5 --depth half -o @s/expected/ramp.osl.tif");
    desk.write("s/ramp.osl", RAMP.formatted("0.500001", "0"));
    assertEquals(0, test("").status());
    assertEquals(1, test("--tolerance 0").status());
    desk.write("s/ramp.osl", RAMP.formatted("0.5", "1"));
    assertTrue(test("").text().contains("ramp.osl.txt:18: expected 'n at 0,0 = 100000000', but"));

    desk.write("s/ramp.osl", RAMP.formatted("0.75", "0"));
    String text = test("").text();
    assertTrue(
        text.contains("ramp.osl.exr: 700 of 2800 pixels differ, most at 30,0 by 0.25"), text);
    assertTrue(text.contains("ramp.osl.png: 1024 of 4096 pixels differ"), text);
    assertTrue(text.contains("ramp.osl.tif: 10 of 45 pixels differ"), text);
    BufferedImage marked = ImageIO.read(desk.path("diffs/ramp.osl.wide.diff-exr.png").toFile());
    assertEquals(0xff0000, marked.getRGB(39, 69) & 0xffffff);
    assertEquals(0x010101 * (marked.getRGB(20, 9) & 0xff), marked.getRGB(20, 9) & 0xffffff);

    assertEquals(0, test("--update").status());
    assertArrayEquals(
        Files.readAllBytes(desk.path("diffs/ramp.osl.wide.new.exr")),
        Files.readAllBytes(desk.path("s/expected/ramp.osl.exr")));
    assertEquals(new Harness.Result(0, "passed  @s/ramp.osl\n1 passed\n"), test("--tolerance 0"));
  }

  @Test
  void anEndlessCaseIsStoppedAndStoresNothing() throws IOException {
    desk.write("s/endless.osl", "shader e(output float f = 0) { while (u > 0) f += 1; }");
    desk.assertFails("chiaro test @s/endless.osl --update --timeout 0.2", "stopped by --timeout");
    assertFalse(Files.exists(desk.path("s/expected/endless.osl.txt")));
  }

  @Test
  void brokenCasesStoreNothingAndTheReportHoldsTheirWordsAsText() throws Exception {
    desk.write("s/a<b>.osl", "shader a(output float f = 0) { error(\"</error> & \u0001\"); }");
    desk.write("s/typo.osl", "shader t(output float f = 0) { f = nothing; }");
    desk.write("s/void.osl", "shader v() {}");
    Harness.Result result = test("--update --junit @report.xml");
    assertEquals(1, result.status());
    for (String cause : List.of("typo.osl:1:36: error", "nothing to store", "3 broken")) {
      assertTrue(result.text().contains(cause), result.text());
    }
    assertEquals(2, desk.path("s/expected").toFile().list().length);
    Element suite =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(desk.path("report.xml").toFile())
            .getDocumentElement();
    assertEquals("4 3", suite.getAttribute("tests") + " " + suite.getAttribute("errors"));
    assertTrue(suite.getElementsByTagName("error").item(0).getTextContent().contains("</error> &"));

    Files.write(desk.path("s/expected/ramp.osl.png"), "no picture".getBytes(UTF_8));
    desk.assertFails(
        "chiaro test @s/ramp.osl --update", "cannot read \"@s/expected/ramp.osl.png\"");
    desk.assertFails("chiaro test @s/expected", "holds no .osl or .oslgroup file");
    desk.assertFails("chiaro test @s --junit @s/typo.osl", "it is also an input");
  }
}
