package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What shaders find under {@code chiaro}, which has none of the fixtures of {@code testshade}. */
class SquareSceneTest {

  private Desk desk;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    desk = new Desk(folder);
  }

  /** What the last pixel of a 4 x 2 picture prints, at which u is 0.875 and v is 0.75. */
  private String printed(String parameters, String statements) throws IOException {
    desk.write(
        "a.osl",
        "surface a("
            + parameters
            + " output color Cout = 0) { if (u > 0.8 && v > 0.5) {"
            + statements
            + "} }");
    String text = desk.ok("chiaro shade @a.osl --size 4x2 -o @a.exr");
    assertTrue(desk.ok("chiaro trace @a.osl --size 4x2 --pixel 3,1 --only none").startsWith(text));
    return text;
  }

  @ParameterizedTest
  @ValueSource(strings = {"float red", "float blue", "float s", "float t", "int face_idx"})
  void anInterpolatedParameterKeepsItsDefault(String parameter) throws IOException {
    String name = parameter.substring(parameter.indexOf(' ') + 1);
    assertEquals(
        "9",
        printed(parameter + " = 9 [[ int lockgeom = 0 ]],", "printf(\"%g\", 1.0 * " + name + ");"));
  }

  @Test
  void noAttributeOrRayHasAMadeUpAnswer() throws IOException {
    assertEquals(
        "0 0 0 0 1 4 2",
        printed(
            "",
            """
        float x; int size[2];
        printf("%d %d %d %d %d %d", getattribute("options", "blahblah", x), getattribute("red", x),
               trace(P, N), getmessage("trace", "hitdist", x), getattribute("camera:resolution", size), size);
        """));
  }

  @Test
  void anyClosureExists() throws IOException {
    assertEquals(
        "1",
        printed(
            "",
            """
        closure color coat = dielectric_bsdf(N, dPdu, 1, 0, .1, .1, 1.5, "ggx", "thinfilm_ior", 1)
                           + dielectric_bsdf(N, dPdu, 1, 0, .1, .1, 1.5, "ggx", "thinfilm_ior", 1.5);
        Ci = layer(coat, oren_nayar_diffuse_bsdf(N, 0.5, 0.3, "energy_compensation", 1));
        printf("%d", Ci ? 1 : 0);
        """));
  }

  @Test
  void theCameraFacesTheSquareAndDerivativesSpanAPixel() throws IOException {
    assertEquals(
        "-1 0.25 0.25 0.5 0.5",
        printed("", "printf(\"%g %g %g %g %g\", dot(I, N), Dx(P.x), Dx(u), Dy(P.y), Dy(v));"));
  }

  @ParameterizedTest
  @CsvSource({
    "object, 0.875 0.75",
    "shader, 0.875 0.75",
    "camera, 0.375 -0.25",
    "screen, 0.75 -0.5",
    "NDC, 0.875 0.75",
    "raster, 3.5 1.5"
  })
  void eachSpaceWorksBothWays(String space, String seen) throws IOException {
    assertEquals(
        seen + " 1",
        printed(
            "string space = \"" + space + "\",",
            """
        point seen = transform(space, P);
        printf("%g %g %d", seen.x, seen.y, distance(P, transform(space, "common", seen)) < 1e-5);
        """));
  }

  @Test
  void imagesAreFoundInAFolderWithAColon() throws IOException {
    desk.write("a:b/flat.osl", "shader flat(output color Cout = 0) { Cout = 0.5; }");
    desk.write(
        "a:b/map.osl",
        "shader map(output color Cout = 0) { Cout = texture(\"flat.exr\", 0.5, 0.5); printf(\"%g;\", Cout[0]); }");
    desk.ok("chiaro shade @a:b/flat.osl --size 8x8 -o @a:b/flat.exr");
    for (String command :
        List.of(
            "shade -o @a.png", "render --samples 1 -o @a.png", "trace --only none --pixel 0,0")) {
      assertTrue(
          desk.ok("chiaro " + command + " --size 1x1 @a:b/map.osl").startsWith("0.5;"), command);
    }
  }

  @Test
  void anIntOutputKeepsItsValueAndNoChannelIsDropped() throws IOException {
    desk.write("a.osl", "shader a(output int i = 3, output float f = 3, output matrix m = 1) {}");
    desk.ok("chiaro shade @a.osl --size 1x1 --output i -o @i.exr");
    desk.ok("chiaro shade @a.osl --size 1x1 --output f -o @f.exr");
    assertEquals(-1, Files.mismatch(desk.path("i.exr"), desk.path("f.exr")));
    desk.assertFails("chiaro shade @a.osl --output m -o @m.png", "at most 4 channels, not 16");
    desk.assertFails("chiaro shade @a.osl --output m -o @m.jpg", "1 or 3 channels, not 16");
  }
}
