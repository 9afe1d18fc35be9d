package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.testing.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What look-ups give. The harness holds every back end to the same digits. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TexturesTest {
  /** Each call, and what the reference gives with OpenImageIO 2.5. */
  private static final String FILTERED =
      """
      texture("map.tx", .31, .42, 0, 0, 0, 0) | 0.30410 0.23391 0.28261
      texture("map.tx", .31, .42, 0, 0, 0, 0, "interp", "linear") | 0.27938 0.23660 0.29816
      texture("map.tx", .31, .42, 0, 0, 0, 0, "interp", "closest") | 0.07616 0.25755 0.42499
      texture("map.tx", .31, .42, .04, 0, 0, .04) | 0.31332 0.23291 0.27644
      texture("map.tx", .31, .42, .02, 0, 0, .04) | 0.30502 0.23382 0.28209
      texture("map.tx", .31, .42, .04, 0, 0, .04, "interp", "cubic") | 0.31863 0.23236 0.27351
      texture("map.tx", .31, .42, .2, .1, -.01, .03) | 0.37363 0.22733 0.22960
      texture("map.tx", .31, .42, .9, .3, -.001, .002, "wrap", "periodic") | 0.30258 0.24089 0.28219
      texture("map.tx", .31, .42, .01, .002, 0, .02, "swidth", 4, "twidth", 2) | 0.31539 0.23271 0.27554
      texture("map.tx", .31, .42, .01, .002, 0, .02, "sblur", .02, "tblur", .2) | 0.37934 0.22621 0.23939
      texture("map.tx", .31, .42, 9, 0, 0, 9, "wrap", "clamp") | 0.31354 0.21860 0.28058
      texture("map.tx", 1.004, .42, 0, 0, 0, 0, "firstchannel", 1, "fill", .5) | 0.07444 0.02482 0.15680
      texture("map.tx", -1.31, 2.42, .04, 0, 0, .04, "swrap", "mirror", "twrap", "periodic") | 0.36107 0.22751 0.12913
      texture("map.tx", 1.5, -.5, .04, 0, 0, .04, "wrap", "clamp") | 0.00402 0.29932 0.09956
      texture("plain.tif", .31, .42, .09, 0, 0, .09) | 0.34987 0.22895 0.25289
      environment("sky.exr", vector(.3, .2, -1), vector(0), vector(0)) | 0.83490 0.17336 0.06020
      environment("sky.exr", vector(.3, .2, 1), vector(.3, 0, 0), vector(0, .1, 0)) | 0.20226 0.24620 0.36089
      environment("sky.exr", vector(.02, 1, .03), vector(0), vector(0)) | 0.21948 0.35644 0.24328
      environment("map.tx", vector(-.1, -1, .2), vector(0), vector(0), "blur", .4) | 0.34253 0.11602 0.32567
      """;

  private Path folder;

  @BeforeAll
  void makeImages(@TempDir Path temporary) throws IOException {
    folder = temporary;
    Pictures.oiiotool(
        folder,
        """
        --pattern checker:width=5:height=3:color1=.9,.3,.1:color2=.1,.4,.8 64x32 3
        --pattern fill:topleft=1,1,0:topright=0,1,1:bottomleft=1,0,1:bottomright=.5,.5,.5 64x32 3
        --mul -d float -o @plain.tif -otex @map.tx -oenv @sky.exr
        --origin +16+8 --fullsize 128x64+0+0 -o @window.exr
        --pattern constant:color=.5,.25,1,1 8x8 4 -o @flat.tif -o @flat.exr -o @t.1001.tif -o @t_u1_v1.tif
        -otex:swrap=clamp:twrap=black @flat.tx
        --pattern constant:color=.75 4x4 1 -o @grey.tif -o @t.1012.tif -o @t_u2_v2.tif
        --attrib oiio:subimagename low --dup --mulc 2 --attrib oiio:subimagename high
        --siappend -o @parts.exr
        """);
    Files.write(folder.resolve("volume.tif"), Pictures.volume(20));
  }

  private String body(String flags, String statements) {
    return new Harness(folder).body(flags + " --texoptions searchpath=" + folder, statements);
  }

  /** Prints each expression as a colour, in one shader, and compares. */
  private void assertColors(String table, String flags, double tolerance) {
    List<String[]> rows = table.lines().map(row -> row.strip().split(" \\| ", -1)).toList();
    StringBuilder code = new StringBuilder("float a = 0;");
    rows.forEach(row -> code.append("printf(\"%.9g\\n\", (color)" + row[0] + ");\n"));
    List<String> printed = body(flags, code.toString()).lines().toList();
    assertEquals(rows.size(), printed.size(), printed.toString());
    for (int i = 0; i < rows.size(); i++) {
      assertArrayEquals(
          numbers(rows.get(i)[1]), numbers(printed.get(i)), tolerance, rows.get(i)[0]);
    }
  }

  private static double[] numbers(String text) {
    return Stream.of(text.split(" ", -1)).mapToDouble(Double::parseDouble).toArray();
  }

  @Test
  void filtersAgreeWithOpenImageIo() {
    assertColors(FILTERED, "", 2e-4);
  }

  @Test
  void optionsChooseWhatIsRead() {
    assertColors(
        """
        texture("flat.tx", 7, .5, 0, 0, 0, 0) | .5 .25 1
        texture("flat.tx", .5, 7, 0, 0, 0, 0, "fill", 1, "firstchannel", 3) | 0 0 0
        texture("flat.tx", .5, 7, 0, 0, 0, 0, "twrap", "mirror", "wrap", "clamp") | .5 .25 1
        texture("flat.tx", .5, .5, 0, 0, 0, 0, "firstchannel", -4) | .5 .25 1
        texture("grey.tif", .5, .5, 0, 0, 0, 0, "fill", .125) | .75 .125 .125
        ((float)texture("flat.tif", .5, .5, 0, 0, 0, 0, "alpha", a) * 0 + a) | .25 .25 .25
        texture("parts.exr", .5, .5, 0, 0, 0, 0, "subimage", 1) | 1.5 0 0
        texture("parts.exr", .5, .5, 0, 0, 0, 0, "subimage", "high") | 1.5 0 0
        texture("absent.exr", .5, .5, "missingcolor", color(9)) | 9 9 9
        texture("window.exr", .1, .1, 0, 0, 0, 0) | 0 0 0
        texture("window.exr", 16.5 / 128, 8.5 / 64, 0, 0, 0, 0, "interp", "linear") | .9 .3 0
        texture("t.<UDIM>.tif", u, v, 0, 0, 0, 0) | .5 .25 1
        texture("t.<UDIM>.tif", u + 1, v + 1, 0, 0, 0, 0) | .75 0 0
        texture("t.<UDIM>.tif", u + 1, v, 0, 0, 0, 0, "fill", 3) | 3 3 3
        texture("t_<uvtile>.tif", u + 1, v + 1, 0, 0, 0, 0) | .5 .25 1
        texture("t_<U>_<V>.tif", u + 1, v + 1, 0, 0, 0, 0) | .75 0 0
        """,
        "",
        1e-6);
    assertColors(
        "texture(\"grey.tif\", .5, .5, 0, 0, 0, 0) | .75 .75 .75", "--texoptions gray_to_rgb=1", 0);
  }

  @Test
  void colorSpacesConvertToTheWorkingSpace() {
    assertColors(
        """
        texture("flat.tif", .5, .5, 0, 0, 0, 0, "colorspace", "sRGB") | .21404 .05088 1
        texture("flat.tif", .5, .5, 0, 0, 0, 0, "colorspace", "lin_rec709") | .5 .25 1
        texture("flat.tif", .5, .5, 0, 0, 0, 0, "colorspace", "g22_rec709") | .21764 .04737 1
        texture("flat.tif", .5, .5, 0, 0, 0, 0, "colorspace", "ACEScg") | .6138 .2095 1.1087
        texture("flat.exr", .5, .5, 0, 0, 0, 0, "colorspace", "srgb_texture") | .21404 .05088 1
        texture("flat.exr", .5, .5, 0, 0, 0, 0, "colorspace", "Utility - Linear - sRGB") | .5 .25 1
        transformc("srgb_texture", "rgb", color(.5, .25, 1)) | .21404 .05088 1
        transformc(u < 2 ? "ACES - ACEScg" : "hsv", "lin_rec709", color(.5, .25, 1)) | .6138 .2095 1.1087
        transformc("rgb", u < 2 ? "G22 rec709" : "hsv", color(.21764, .04737, 1)) | .5 .25 1
        texture("grey.tif", .5, .5, 0, 0, 0, 0, "colorspace", "sRGB") | .52252 0 0
        """,
        "",
        1e-3);
    assertColors(
        "texture(\"flat.tif\", .5, .5, 0, 0, 0, 0, \"colorspace\", \"lin_rec709\") | .4388 .2776"
            + " .9075",
        "--options colorspace=ACEScg",
        1e-3);
    assertEquals(
        "ERROR: Could not read file: flat.tif: no color space is called \"puce\"\n0",
        body("", "printf(\"%g\", (float)texture(\"flat.tif\", u, v, \"colorspace\", \"puce\"));"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "broken.png"                     | Could not open file: broken.png: it is in no image format that Chiaro knows
          "flat.tif", "colorspace", "puce" | Could not read file: flat.tif: no color space is called "puce"
          "parts.exr", "subimage", 2       | Could not read file: parts.exr: it has no sub-image 2
          """)
  void aMissingColorExcusesOnlyAMissingFile(String arguments, String cause) throws IOException {
    Files.writeString(folder.resolve("broken.png"), "words");
    String call =
        "texture("
            + arguments.replaceFirst("\\.\\w+\"", "$0, u, v")
            + ", \"missingcolor\", color(7, 8, 9)";
    assertEquals(
        "ERROR: " + cause + "\n8", body("", "color c = " + call + "); printf(\"%g\", c[1]);"));
    assertEquals(
        "1 9",
        body(
            "",
            "string why; color c = "
                + call
                + ", \"errormessage\", why); printf(\"%d %g\", why != \"\", c[2]);"));
  }

  @Test
  void aVolumeIsInterpolatedAlongEachAxis() {
    assertColors(
        """
        texture3d("volume.tif", point(17.5, 3.5, 9.5) / 20, "interp", "closest") | 90317 0 0
        texture3d("volume.tif", point(16, 16.25, 4) / 20, "fill", 2) | 36590.5 2 2
        texture3d("volume.tif", point(.5, .5, 21.5) / 20, "rwrap", "periodic") | 10000 0 0
        texture3d("volume.tif", point(.5, .5, 2), "fill", 2) | 0 0 0
        Dx((float)texture3d("volume.tif", point(u, u, u) / 20 + .3)) | 10101 10101 10101
        """,
        "",
        0.05);
  }

  @ParameterizedTest
  @CsvSource({"map.tx, cubic", "map.tx, linear", "window.exr, cubic"})
  void derivativesAreTheSlopeOfTheResult(String file, String interp) {
    String code =
        """
        color at(float s) { return texture("%s", s * .62, s * .81, .001, 0, 0, .001, "interp", "%s"); }
        color own = texture("%1$s", u * .62, u * .81, "width", .001, "interp", "%2$s");
        printf("%%g %%g", Dx(own), (at(u + 1e-4) - at(u - 1e-4)) / 2e-4);
        """
            .formatted(file, interp);
    double[] both = numbers(body("", code));
    assertTrue(Math.abs(both[0]) > 0.1);
    assertArrayEquals(Arrays.copyOf(both, 3), Arrays.copyOfRange(both, 3, 6), 0.05);
  }

  @Test
  void wildCoordinatesAndWidthsDoNoHarm() {
    String text =
        body(
            "",
            """
            float wild[5] = {1e30 * 1e30 * u, -1e30, 1e-30, 1e30 * 1e30 * u - 1e31 * 1e30 * v, -3};
            int calls = 0;
            for (int i = 0; i < 25; i++) {
              float p = wild[i % 5], q = wild[i / 5];
              color c = texture("map.tx", p, v, q, p, 0, q, "blur", q, "wrap", "mirror")
                  + environment("sky.exr", vector(p, q, 1), vector(q), vector(p), "width", q)
                  + texture3d("volume.tif", point(p, q, p), "wrap", "periodic");
              calls += isnan(c[0]) || abs(c[0]) < 1e6;
            }
            printf("%d", calls);
            """);
    assertEquals("25", text);
  }

  @Test
  void factsComeFromTheFile() {
    assertEquals(
        """
        1 64 32 | 1 16 8 79 39 | 1 0 0 127 63
        1 Environment | 1 LatLong Environment | 1 Volume Texture | 1 clamp,black | 0 clamp,black
        1 0.5 0.25 1 | 0 0.5 0.25 1 | 1 1
        1 7 | 1 2 | 1 1 | 0 1 | 1 4\
        """,
        body(
            "",
            """
            int two[2], four[4], n; string s; color c; float f;
            #define ASK(form, to, ...) printf(form, gettextureinfo(__VA_ARGS__, to), to);
            ASK("%d %d | ", two, "map.tx", "resolution")
            ASK("%d %d | ", four, "window.exr", "datawindow")
            ASK("%d %d\\n", four, "window.exr", "displaywindow")
            ASK("%d %s | ", s, "sky.exr", "texturetype")
            ASK("%d %s | ", s, "sky.exr", "textureformat")
            ASK("%d %s | ", s, "volume.tif", "textureformat")
            ASK("%d %s | ", s, "flat.tx", "WrapModes")
            ASK("%d %s\\n", s, "flat.tx", "channels")
            ASK("%d %g | ", c, "flat.tx", "constantcolor")
            ASK("%d %g | ", c, "map.tx", "constantcolor")
            ASK("%d %g\\n", f, "flat.tif", "averagealpha")
            ASK("%d %d | ", n, "plain.tif", "miplevels")
            ASK("%d %d | ", n, "parts.exr", "subimages")
            ASK("%d %d | ", n, "t.<UDIM>.tif", "exists")
            ASK("%d %d | ", n, "t.<UDIM>.tif", "channels")
            ASK("%d %d", n, "t.<UDIM>.tif", .5, .5, "channels")
            """));
  }

  @Test
  void anUnknownOptionIsReportedWithItsPlace() {
    assertEquals(
        "ERROR: texture() has no float option \"blurr\" (test.osl:1)\n0.5",
        body("", "printf(\"%g\", (float)texture(\"flat.tx\", u, v, 0, 0, 0, 0, \"blurr\", .1));"));
  }
}
