package dev.chiaro.internal.testsuite.render;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.testing.Pictures;
import dev.chiaro.internal.testsuite.Desk;
import dev.chiaro.internal.testsuite.DumpedPixels;
import dev.chiaro.internal.testsuite.Harness;
import dev.chiaro.internal.testsuite.Processes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code chiaro shade} bakes, as OpenImageIO and the path tracer read it. */
class BakeTest {
  /** A roof of two slopes with smooth normals, each an island in a tile. The second is mirrored. */
  private static final String ROOF =
      """
      v -1 -1 0
      v 0 -1 .5
      v 0 1 .5
      v -1 1 0
      v 1 -1 0
      v 1 1 0
      vn -.6 0 .8
      vn 0 0 1
      vn .6 0 .8
      vt .25 .25
      vt .75 .25
      vt .75 .75
      vt .25 .75
      vt 1.9 .1
      vt 1.2 .2
      vt 1.1 .9
      vt 1.8 .8
      usemtl west
      f 1/1/1 2/2/2 3/3/2 4/4/1
      usemtl east
      f 2/5/2 5/6/3 6/7/3 3/8/2
      """;

  private Desk desk;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    desk = new Desk(folder);
    desk.write("roof.obj", ROOF);
    desk.write(
        "maps.osl",
        """
        shader maps(output color tint = color(.4, .2, .1), output float rough = .5, output float mask = .25,
                    output vector place = P, output vector ramp = vector(u, v, time),
                    output float span = Dx(u), output float edge = u < .125, output normal shape = N,
                    output normal slopes = normalize(calculatenormal(P)), output vector along = dPdu) {}
        """);
  }

  private String bake(String flags) {
    return desk.ok("chiaro shade @maps.osl " + flags);
  }

  private String header(String file) {
    return Pictures.oiiotool(desk.folder(), "--info -v -a " + file);
  }

  @Test
  void mapsOverTwoTilesRenderLikeTheirShader() throws IOException {
    desk.write(
        "look.osl",
        """
        surface look(int baked = 0, output color tint = 0, output float rough = 0, output normal bent = 0) {
          tint = color(.5 + .4 * sin(3 * P[0]), .5 + .4 * P[1], P[2] + .1);
          rough = .5 + .3 * P[0] * P[1];
          bent = normalize(N + .3 * vector(sin(2 * P[1]), cos(3 * P[0]), 0));
          if (baked) {
            float t = floor(v) + 1 - mod(v, 1);
            tint = texture("tint.<UDIM>.png", u, t, "colorspace", "srgb_texture", "width", 0);
            rough = texture("rough.<UDIM>.png", u, t, "width", 0);
            vector n = 2 * (vector)texture("bent.<UDIM>.tx", u, t, "width", 0) - 1;
            vector x = normalize(dPdu - N * dot(N, dPdu)), y = cross(N, x);
            bent = n[0] * x + n[1] * y * sign(dot(y, dPdv)) + n[2] * N;
          }
          Ci = (tint * rough + .5 + .5 * bent) * emission();
        }
        """);
    assertEquals(
        "",
        desk.ok(
            "chiaro shade @look.osl --mesh @roof.obj --size 128x128 --output tint -o @tint.<UDIM>.png"
                + " --output rough -o @rough.<UDIM>.png --output bent:tangent:uint16 -o @bent.<UDIM>.tx"));
    for (int baked = 0; baked < 2; baked++) {
      desk.write(
          "scene.xml",
          """
          <World><Camera eye="0,0,3" look_at="0,0,0" fov="45"/>
          <ShaderGroup>param int baked %d; shader look a</ShaderGroup><Model filename="roof.obj"/></World>
          """
              .formatted(baked));
      String said =
          desk.ok(
              "chiaro render @scene.xml --size 48x48 --samples 2 --runstats -o @" + baked + ".exr");
      assertEquals(
          baked == 1,
          said.matches("(?s).*Files *: 6\n.*Tiles read *: [1-9].*Hit rate.*Peak memory.*"),
          said);
    }
    DumpedPixels live = DumpedPixels.of(desk, "@0.exr");
    assertTrue(live.values().stream().distinct().count() > 1000);
    live.assertNear(DumpedPixels.of(desk, "@1.exr"), 0.015);
  }

  @Test
  void aMeshGivesItsGeometryAndPadsItsIslands() {
    bake(
        "--mesh @roof.obj --material west --size 16x16 --padding 2 --output along --output place --output slopes -o @a.exr");
    DumpedPixels map = DumpedPixels.of(desk, "@a.exr");
    double[] slope = {-1 / Math.sqrt(5), 2 / Math.sqrt(5)};
    map.assertAt(4, 4, 1e-5, 2, 0, 1, -0.9375, 0.875, 0.03125, slope[0], 0, slope[1]);
    map.assertAt(2, 4, 1e-5, 2, 0, 1, -1, 0.875, 0, slope[0], 0, slope[1]);
    map.assertAt(1, 4, 0, new double[9]);
    map.assertAt(2, 2, 0, new double[9]);
    bake(
        "--mesh @roof.obj --udim 1001 --v-down --size 16x16 --output place --output shape:tangent -o @a.exr");
    DumpedPixels.of(desk, "@a.exr").assertAt(4, 4, 1e-5, -0.9375, -0.875, 0.03125, 0.5, 0.5, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"my model.gltf", "model.glb"})
  void aGltfModelBakesLikeItsObj(String name) throws IOException {
    ByteBuffer data = ByteBuffer.allocate(88).order(ByteOrder.LITTLE_ENDIAN);
    data.asFloatBuffer()
        .put(
            new float[] {
              0, -1, 0, .5f, -1, .5f, .5f, 1, .5f, 0, 1, 0, .25f, .75f, .75f, .75f, .75f, .25f,
              .25f, .25f
            });
    data.put(80, new byte[] {0, 1, 2, 0, 2, 3});
    boolean isBinary = name.endsWith("glb");
    String json =
        """
        {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "images": [{"uri": "absent.png"}],
         "nodes": [{"translation": [-1, 0, 0], "children": [1]}, {"scale": [2, 1, 1], "mesh": 0}],
         "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2}]}],
         "buffers": [{%s "byteLength": 88}], "bufferViews": [{"buffer": 0, "byteLength": 88}],
         "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
          {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
          {"bufferView": 0, "byteOffset": 80, "componentType": 5121, "count": 6, "type": "SCALAR"}]}
        """
            .formatted(isBinary ? "" : "\"uri\": \"the%20data.bin\",");
    byte[] text = (json + " ".repeat(-json.length() & 3)).getBytes(StandardCharsets.UTF_8);
    ByteBuffer glb = ByteBuffer.allocate(28 + text.length + 88).order(ByteOrder.LITTLE_ENDIAN);
    glb.putInt(0x46546c67).putInt(2).putInt(glb.capacity()).putInt(text.length).putInt(0x4e4f534a);
    glb.put(text).putInt(88).putInt(0x4e4942).put(data.array());
    Files.write(desk.path("the data.bin"), data.array());
    Path model = Files.write(desk.path(name), isBinary ? glb.array() : text);
    String[] line =
        "shade @maps.osl --size 9x9 --output place -o @a.exr --mesh MODEL"
            .replace("@", desk.folder() + "/")
            .split(" ", -1);
    line[line.length - 1] = model.toString();
    assertEquals(new Harness.Result(0, ""), Harness.command("chiaro", line));
    bake("--mesh @roof.obj --udim 1001 --size 9x9 --output place -o @b.exr");
    DumpedPixels.of(desk, "@b.exr").assertNear(DumpedPixels.of(desk, "@a.exr"), 1e-6);

    Files.write(model, Arrays.copyOf(Files.readAllBytes(model), 200));
    assertTrue(Harness.command("chiaro", line).text().contains(name + "\": it is no glTF file"));
  }

  @Test
  void dataIsRawAndColorIsEncodedAndTagged() throws IOException {
    bake(
        "--size 1x1 --output tint:alpha=mask --output rough --output place:signed -o @<OUTPUT>.png");
    assertEquals(0x40aa7c59, ImageIO.read(desk.path("tint.png").toFile()).getRGB(0, 0));
    assertEquals(128, ImageIO.read(desk.path("rough.png").toFile()).getRaster().getSample(0, 0, 0));
    assertEquals(0xffbfbfff, ImageIO.read(desk.path("place.png").toFile()).getRGB(0, 0));
    bake("--size 1x1 --output tint:alpha=mask --output rough --colorspace ACEScg -o @a.exr");
    DumpedPixels.of(desk, "@a.exr").assertAt(0, 0, 1e-4, 0.5, 0.0795, 0.0532, 0.0293, 0.25);
    String header = header("@a.exr");
    assertTrue(
        header.contains("rough.Y, tint.R, tint.G, tint.B, tint.A")
            && header.contains("chromaticities: 0.713"),
        header);
  }

  @ParameterizedTest
  @CsvSource({"a.tx, uint16", "a.tx, half", "a.exr --mipmap, float"})
  void eachLevelOfATextureIsTheMeanOfTheLast(String file, String depth) {
    bake("--size 150x71 --output ramp --depth " + depth + " -o @" + file);
    String name = "@" + file.split(" ", 2)[0];
    String header = header(name);
    assertTrue(
        header.contains("150x71 75x35 37x17 18x8 9x4 4x2 2x1 1x1")
            && header.contains("64 x 64")
            && header.contains("\"zip\""),
        header);
    DumpedPixels.of(desk, name).assertAt(140, 70, 1e-3, 140.5 / 150, 70.5 / 71, 0);
    Pictures.oiiotool(
        desk.folder(), name + " --selectmip 1 -o @1.tif " + name + " --selectmip 7 -o @7.tif");
    DumpedPixels.of(desk, "@1.tif").assertAt(70, 20, 2e-3, 70.5 / 75, 20.5 / 35, 0);
    DumpedPixels.of(desk, "@7.tif").assertAt(0, 0, 1e-3, 0.5, 0.5, 0);
  }

  @Test
  void bandsTilesAndCompressionChangeNoPixel() throws IOException {
    String flags = "--mesh @roof.obj --udim 1002 --size 1100x500 --output rough:alpha=edge ";
    bake(flags + "--compression zip -o @whole.exr");
    IntStream.rangeClosed(1, 3).forEach(i -> bake(flags + "--tile " + i + "/3 -o @" + i + ".exr"));
    desk.ok("chiaro merge @3.exr @1.exr @2.exr --compression zip -o @merged.exr");
    desk.ok("chiaro merge @3.exr @1.exr @2.exr -o @plain.exr");
    assertEquals(-1, Files.mismatch(desk.path("whole.exr"), desk.path("merged.exr")));
    assertTrue(Pictures.oiiotool(desk.folder(), "@whole.exr @plain.exr --diff").contains("PASS"));
  }

  @Test
  void framesHaveTheirTimeAndSamplesAreAveraged() {
    bake(
        "--size 2x1 --frames 7-11x4 --supersample 4 --output edge --output ramp --output span -o @f.###.exr");
    DumpedPixels.of(desk, "@f.011.exr").assertAt(0, 0, 1e-6, 0.25, 0.25, 0.5, 11, 0.125);
    assertTrue(Files.exists(desk.path("f.007.exr")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "shade @given.osl",
        "shade @g.oslgroup",
        "render @given.osl",
        "trace @given.osl",
        "profile @given.osl"
      })
  void macrosUserDataAndAttributesReachTheShader(String command) throws IOException {
    desk.write(
        "given.osl",
        """
        #ifndef K
        #define K 0
        #endif
        shader given(color wear = 0 [[ int interpolated = 1 ]], output color Cout = 0) {
          int seed; float second; string name;
          getattribute("seed", seed); getattribute("list", 1, second); getattribute("lamp", "name", name);
          error("K=%d %g %d %g %s", K, wear, seed, second, name);
        }
        """);
    desk.write("g.oslgroup", "shader given a");
    desk.ok("oslc @given.osl -DK=1 -o @given.oso");
    String own =
        command.startsWith("trace")
            ? " --pixel 0,0"
            : command.startsWith("profile") ? " --seconds 0" : " -o @a.exr";
    desk.assertFails(
        "chiaro "
            + command
            + own
            + " --size 4x4 -DK=5 --userdata wear=.5 --attribute seed=7 --attribute list=1,2,3 --attribute lamp/name=key",
        "K=5 0.5 0.5 0.5 7 2 key");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --mesh @roof.obj -o @a.png                   | needs <UDIM> in its name
          --mesh @roof.obj --material north -o @a.png  | has no material or object called 'north'
          --mesh @bare.obj -o @a.png                   | it has no texture coordinates
          --frames 1-2 -o @a.png                       | needs #### in its name
          --frames 2-1 -o @a.png                       | --frames needs frames or rising ranges
          --output tint --output rough -o @a.png       | cannot write several outputs
          --output tint -o @a.png -o @b.png            | as many of --output
          --output rough:tangent -o @a.png             | tangent needs a direction
          --output tint:raw -o @a.png                  | the options are color, data
          --colorspace puce -o @a.png                  | no color space is called "puce"
          --mipmap -o @a.png                           | holds no MIP levels
          """)
  void whatCannotBeBakedIsRefused(String flags, String cause) throws IOException {
    desk.write("bare.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    desk.assertFails("chiaro shade @maps.osl " + flags, cause);
    assertFalse(Files.exists(desk.path("a.png")));
  }

  @Test
  void anErrorInALaterTileLeavesAllFilesAsTheyWere() throws IOException {
    desk.write("late.osl", "shader late(output float f = 0) { if (u > 1) error(\"too far\"); }");
    desk.write("out/a.1001.png", "old");
    desk.assertFails(
        "chiaro shade @late.osl --mesh @roof.obj --size 8x8 -o @out/a.<UDIM>.png", "too far");
    assertEquals("old", desk.read("out/a.1001.png"));
    assertEquals(1, desk.path("out").toFile().list().length);
  }

  @Test
  void aPictureMayBeLargerThanTheHeap() throws Exception {
    String[] line =
        "chiaro shade @maps.osl --size 4096x4096 --output ramp --depth uint8 -o @a.tif"
            .replace("@", desk.folder() + "/")
            .split(" ", -1);
    ProcessBuilder small = Processes.java(Main.class, line);
    small
        .command()
        .addAll(small.command().indexOf("-cp"), List.of("-Xms64m", "-Xmn16m", "-Xmx64m"));
    assertEquals(0, small.start().waitFor());
    assertTrue(Files.size(desk.path("a.tif")) > 3L << 24);
  }
}
