package dev.chiaro.internal.testsuite.render;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.testsuite.Harness.Result;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code chiaro render}, {@code chiaro merge} and {@code testrender}. */
class RenderCommandsTest {
  private static final String SCENE = "chiaro render @scene.xml --size 31x17 --samples 9";

  @TempDir Path folder;
  private Studio studio;

  @BeforeEach
  void writeScene() throws IOException {
    studio = Studio.in(folder);
    studio.write(
        "ramp.osl",
        """
        shader ramp(float k = 1, output color Cout = 0, output int count = 0, output float row[5] = {0}) {
          Cout = color(u, k * v, Dy(v * v)); count = int(1000 * u) - int(9000 * v); row[4] = v;
        }
        """);
  }

  private void assertFails(String line, String cause) {
    Result result = studio.run(line);
    assertNotEquals(0, result.status());
    assertTrue(result.text().contains(cause), result.text());
    assertFalse(result.text().contains("internal error"), result.text());
  }

  /** The red, green and blue of a picture's middle, from 0 to 255. */
  private List<Integer> middle(String line) throws IOException {
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(studio.picture(line)));
    int rgb = image.getRGB(image.getWidth() / 2, image.getHeight() / 2);
    return List.of(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255);
  }

  @Test
  void thePictureIsTheSameWhateverTheThreadsTheBackEndAndTheCommand() throws IOException {
    byte[] first = studio.picture(SCENE + " --depth half --threads 1 --backend scalar -o @a.exr");
    assertArrayEquals(first, studio.picture(SCENE + " --depth half --threads 5 -o @b.exr"));
    assertArrayEquals(first, studio.picture(SCENE + " --depth half --backend bytecode -o @d.exr"));
    assertArrayEquals(
        first, studio.picture("testrender -path @ --aa 3 -res 31 17 @scene.xml @c.exr"));
  }

  @ParameterizedTest
  @CsvSource({
    SCENE + ", exr",
    "chiaro shade @ramp.osl --size 300x7, exr",
    "chiaro shade @ramp.osl --size 9x3 --depth uint16, png",
    "chiaro shade @ramp.osl --size 9x8 --output count, tif",
    "chiaro shade @ramp.osl --size 9x8 --output row --depth half, exr"
  })
  void mergedTilesAreTheWholePicture(String command, String format) throws IOException {
    for (int tile = 1; tile <= 3; tile++) {
      studio.picture(command + " --tile " + tile + "/3 -o @" + tile + ".exr");
    }
    assertArrayEquals(
        studio.picture(command + " -o @whole." + format),
        studio.picture("chiaro merge @3.exr @1.exr @2.exr -o @merged." + format));
  }

  @Test
  void mergeTakesOnlyAllTheTilesOfOneFrame() throws IOException {
    String shade = "chiaro shade @ramp.osl --size 8x8 ";
    studio.picture(shade + "--tile 1/2 -o @1.exr");
    byte[] second = studio.picture(shade + "--tile 2/2 -o @2.exr");
    studio.picture(shade + "--tile 2/2 --param k=2 -o @other.exr");
    byte[] whole = studio.picture(shade + "-o @whole.exr");
    Files.write(folder.resolve("short.exr"), Arrays.copyOf(second, second.length - 1));
    String merge = "chiaro merge -o @whole.exr @1.exr";
    assertFails(merge, "tile 2/2 is missing");
    assertFails(merge + " @2.exr @1.exr", "are both tile 1/2");
    assertFails(merge + " @other.exr", "different frames");
    assertFails(merge + " @short.exr", "cut short");
    assertFails(merge + " @whole.exr", "not a file as --tile writes it");
    assertFails(merge + " @ramp.osl", "not a file as --tile writes it");
    assertFails(merge + " @none.exr", "no such file");
    assertArrayEquals(whole, Files.readAllBytes(folder.resolve("whole.exr")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "chiaro render @scene.xml -o @a.exr --tile 0/3 | I from 1 to N",
        "chiaro render @scene.xml -o @a.exr --tile 4/3 | I from 1 to N",
        "chiaro render @scene.xml -o @a.png --tile 1/3 | must end in .exr",
        "chiaro render @scene.xml -o @a.exr --tile 1/9 --size 8x8 | cannot split 8 rows",
        "chiaro render @scene.xml -o @a.exr --samples 0 | 1 to 1048576 samples",
        "chiaro render @scene.xml -o @a.exr --size 30000x30000 | limit",
        "chiaro render @scene.xml -o @a.exr --param k=1 | --param is for a material",
        "chiaro render @scene.xml -o @none/a.exr | no such folder",
        "chiaro render @scene.xml -o @a.exr --layer none | 'none' is not alpha",
        "chiaro render @scene.xml -o @a.exr --mesh @a.obj | are for a material",
        "chiaro render @ramp.osl -o @a.exr --environment @none.exr | no such file",
        "chiaro render @none.xml -o @a.exr | no such file",
        "testrender @scene.xml @a.exr | scene.xml:4: error: cannot find shader \"sky\"",
        "testrender @scene.xml | IMAGE",
        "testrender -aa 99999 @scene.xml @a.exr | samples",
        "testrender -r 0 4 @scene.xml @a.exr | each side",
        "testrender --nothing @scene.xml @a.exr | --nothing"
      })
  void aWrongCommandLineFailsWithItsCause(String line, String cause) {
    assertFails(line, cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Ci = oops; | bad.osl:1:",
        "Ci = holdout(); | 'holdout' at ",
        "if (u > 0.5) error(\"no\"); Ci = diffuse(N); | is not written",
        "float x = u; while (x < 2) x *= 0.5; Ci = x * emission(); | stopped by --timeout",
        "float x = u; | sets no Ci"
      })
  void aRenderThatFailsOrIsStoppedKeepsTheOldPicture(String body, String cause) throws IOException {
    studio.write("bad.osl", "surface bad() { " + body + " }");
    Path old = studio.write("old.png", "old");
    int seconds = body.contains("while") ? 1 : 0;
    assertFails("chiaro render @bad.osl -o @old.png --size 8x8 --timeout " + seconds, cause);
    assertEquals("old", Files.readString(old));
  }

  @Test
  void aMaterialMayBeAGroupAndTakeParameters() throws IOException {
    studio.write(
        "glow.osl",
        "shader glow(color c = 0, output closure color out = 0) { out = uniform_edf(c); }");
    studio.write("g.oslgroup", "shader ramp r; shader glow g; connect r.Cout[1] g.c[2];");
    String small = " --size 9x9 --samples 2 -o @a.png";
    assertEquals(List.of(255, 0, 0), middle("chiaro render @glow.osl --param c=1,0,0" + small));
    assertEquals(List.of(0, 0, 255), middle("chiaro render @g.oslgroup --param r.k=9" + small));
  }

  @Test
  void aMaterialTakesAnEnvironmentAMeshAndLayers() throws IOException {
    studio.write("green.osl", "shader green(output color Cout = color(0, 1, 0)) {}");
    studio.picture("chiaro shade @green.osl --size 4x2 -o @green.exr");
    studio.write("chalk.osl", "surface chalk(output float height = P.y) { Ci = 9 * diffuse(N); }");
    studio.write("m.obj", "v -9 -9 0\nv 9 -9 0\nv 9 9 0\nv -9 9 0\nf 1 2 3 4");
    String render = "chiaro render @chalk.osl --size 9x9 --environment @green.exr --mesh @m.obj";
    assertEquals(List.of(0, 255, 0), middle(render + " -o @a.png"));
    BufferedImage cut =
        ImageIO.read(new ByteArrayInputStream(studio.picture(render + " --layer alpha -o @a.png")));
    assertEquals(List.of(0, 0xff00ff00), List.of(cut.getRGB(0, 0), cut.getRGB(4, 5)));
    String file =
        new String(
            studio.picture(render + " --layer normal,height -o @a.exr"),
            StandardCharsets.ISO_8859_1);
    assertTrue(file.contains("normal.") && file.contains("height"));
  }

  @Test
  void traceFollowsARenderedPixel() throws IOException {
    studio.write("near.osl", "surface near() { int z = int(10 * P.z); Ci = z * emission(); }");
    Result result = studio.run("chiaro trace @near.osl --render --size 9x9 --pixel 4,4");
    assertEquals(0, result.status(), result.text());
    assertTrue(result.text().contains("z = 9"), result.text());
  }

  @Test
  void imagesAreFoundBesideTheInput() throws IOException {
    studio.picture("chiaro shade @ramp.osl --size 4x4 --param k=1000 -o @map.exr");
    studio.write(
        "map.osl",
        "surface map() { Ci = (color) texture(\"map.exr\", u, v) * color(0, 1, 0) * emission(); }");
    assertEquals(
        List.of(0, 255, 0), middle("chiaro render @map.osl --size 9x9 --samples 1 -o @a.png"));
  }

  @ParameterizedTest
  @CsvSource({
    "-geonormals, 188, 188, 255",
    "-normals, 188, 231, 243",
    "-utangents, 255, 188, 188",
    "-vtangents, 188, 255, 188",
    "-uvs, 137, 137, 0",
    "-albedo 0.5, 188, 0, 0"
  })
  void testrenderShowsWhatLiesUnderThePicture(String flag, int red, int green, int blue)
      throws IOException {
    studio.write("red.osl", "surface red() { Ci = color(1, 0, 0) * diffuse(N); }");
    studio.write(
        "m.obj",
        "v -1 -1 -1\nv 3 -1 -1\nv -1 3 -1\nvt 0 0\nvt 1 0\nvt 0 1\nvn 0 3 4\nf 1/1/1 2/2/1 3/3/1");
    studio.write(
        "m.xml", "<World><ShaderGroup>shader red a</ShaderGroup><Model filename='m.obj'/></World>");
    assertEquals(
        List.of(red, green, blue),
        middle("testrender --path @ -r 1 1 --no-jitter " + flag + " @m.xml @a.png"));
  }

  @Test
  void theExampleSceneRendersWithoutAWord() throws IOException {
    List<Integer> marble =
        middle(
            "chiaro render ../shaders/examples/still-life.xml --backend scalar --size 16x8"
                + " --samples 4 -o @a.png");
    assertTrue(marble.getFirst() > 20, marble.toString());
  }
}
