package dev.chiaro.internal.testsuite.render;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Backend;
import dev.chiaro.internal.testsuite.Gpus;
import dev.chiaro.internal.testsuite.Harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Renders on the device, which is the emulator unless there is a GPU check. The pictures are so
 * small that no ray grazes an edge, so those of OptiX have the CPU's bits too.
 */
@Tag("gpu")
class GpuRenderTest {
  @TempDir Path folder;

  private Studio studio;

  @BeforeEach
  void makeStudio() throws IOException {
    studio = Studio.in(folder);
  }

  /** The line ends with the flag for the picture, or with the scene if it needs none. */
  private void assertAgrees(String line) throws IOException {
    String command =
        line.substring(0, line.indexOf(' ', line.startsWith("chiaro") ? "chiaro ".length() : 0));
    String rest = line.substring(command.length());
    byte[] expected = studio.picture(command + " --backend scalar" + rest + " @cpu.exr");
    for (Backend backend : Gpus.backends()) {
      assertArrayEquals(
          expected,
          studio.picture(command + " --backend " + Gpus.flag(backend) + rest + " @gpu.exr"),
          backend + ": " + line);
    }
  }

  /** Puts a shader on the floor and the ball. */
  private void coat(String parameters, String statements) throws IOException {
    studio.write(
        "coat.osl", "surface coat(" + parameters + "color tint = 0.5) {\n" + statements + "\n}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "chiaro render @scene.xml --size 16x12 --samples 8 --depth float -o",
        "chiaro render @scene.xml --size 9x7 --samples 3 --tile 2/3 -o",
        "testrender --path @ -r 8 6 -aa 2 -O0 @scene.xml",
        "testrender --path @ -r 8 6 -normals @scene.xml",
        "testrender --path @ -r 8 6 -albedo 0.5 @scene.xml"
      })
  void theDeviceGivesTheCpusPicture(String line) throws IOException {
    assertAgrees(line);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // A tree, with layers in layers.
        """
        for (int i = 0; i < 2 + 3 * u; i++) {
          closure color lobe = i % 2 ? phong(N, 9 * i) : microfacet(i ? "ggx" : "beckmann", N, 0.3, 1.5, 0);
          Ci = i == 2 ? layer(sheen_bsdf(N, 0.4, v), layer(reflection(N, 1.4), Ci)) + 0.1 * emission() : 0.6 * Ci + 0.3 * tint * lobe;
        }
        """,
        "Ci = dielectric_bsdf(N, dPdu, 1, 1, 0, 0, 1.3, \"ggx\") + medium_vdf(tint, 1, 0.7, 0.2, 1.3, 1);",
        "Ci = subsurface_bssrdf(N, tint, 0.3, 0) + chiang_hair_bsdf(N, dPdu, 0.2, 0.1, 0.1, 1.5, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.5, 1);",
        """
        float far = 0; point there = 0; normal facing = 0; int hit = 2, before = 2;
        getmessage("trace", "hit", before);
        int met = trace(P, N + vector(0, -1.2, 0), "maxdist", 3.0) + getmessage("trace", "hitdist", far) + getmessage("trace", "P", far);
        getmessage("trace", "P", there); getmessage("trace", "N", facing); getmessage("trace", "hit", hit);
        Ci = color(0.1 * (met + hit + before), 0.3 * far, 0.1 * abs(there[0] + facing[1])) * diffuse(N);
        """,
        """
        float along = 0, fov = 0, none = 0.3; int size[2];
        getattribute(u > 0.5 ? "s" : "t", along); getattribute("camera:fov", fov); getattribute("camera:resolution", size);
        getattribute("other", "s", none);
        point seen = transform("raster", P);
        Ci = color(along + Dx(t) + none, fov / 200 + s * gain, fmod(seen[0], size[0]) / 20) * oren_nayar(N, 0.4);
        """,
        """
        setmessage("lobe", 0.4 * diffuse(N));
        closure color told = 0;
        getmessage("lobe", told);
        Ci = told + (color)texture("paint.exr", 3 * u, 3 * v, "wrap", "periodic") * ward(N, dPdu, 0.2, 0.4);
        """,
        // Too much group data for the stack.
        "float many[3000]; many[int(2999 * u)] = v; Ci = (0.3 + many[int(2999 * u + v)]) * diffuse(N);"
      })
  void materialsAgree(String statements) throws IOException {
    studio.write("paint.osl", "shader paint(output color Cout = 0) { Cout = cellnoise(9 * P); }");
    var _ = studio.picture("chiaro shade @paint.osl --size 20x20 -o @paint.exr");
    coat(
        "float s = 0 [[ int lockgeom = 0 ]], float t = 0 [[ int lockgeom = 0 ]], float gain = 0.4 [[ int interactive = 1 ]], ",
        statements);
    assertAgrees("chiaro render @scene.xml --size 10x8 --samples 4 --depth float -o");
  }

  @Test
  void layersAgree() throws IOException {
    coat(
        "output float wet = 0, output color dust = 0, ",
        "wet = u; dust = P / 0.5; Ci = tint * diffuse(N);");
    assertAgrees(
        "chiaro render @scene.xml --size 10x8 --samples 3 --depth float --layer dust,alpha,normal,wet,albedo -o");
  }

  /** OptiX cannot say which of two such faces is nearer. */
  @Test
  void facesThatCoincideAgree() throws IOException {
    String scene = Files.readString(folder.resolve("scene.xml"));
    String rug = "<Quad corner=\"-3, -1, -3\" edge_x=\"0, 0, 7\" edge_y=\"5, 0, 0\"/>";
    studio.write(
        "scene.xml",
        scene
            .replace("</World>", rug + "</World>")
            .replace(" resolution=\"32\"", " resolution=\"0\"")
            .replace(
                "<ShaderGroup name=\"ball\" type=\"displacement\">shader bumps a;</ShaderGroup>",
                ""));
    assertAgrees("chiaro render @scene.xml --size 12x9 --samples 4 --depth float -o");
  }

  @ParameterizedTest
  @MethodSource(Gpus.BACKENDS)
  void whatShadersSayIsReportedOnceForEachCall(Backend backend) throws IOException {
    coat(
        "",
        "printf(\"%g %s\\n\", P, u > 0.5 ? \"far\" : \"near\"); Ci = dielectric_bsdf(N, dPdu, 1, 0, 0, 0, 1.5, \"ggx\", \"dispersion\", 9.0);");
    String line = "testrender --path @ -r 6 5 @scene.xml @a.exr --backend ";
    List<String> expected = studio.run(line + "scalar").text().lines().sorted().toList();
    assertTrue(
        expected.size() > 10 && expected.getLast().contains("dispersion"), expected.toString());
    assertEquals(expected, studio.run(line + Gpus.flag(backend)).text().lines().sorted().toList());
  }

  /** With so many records, launches are made smaller. */
  @Test
  void aShaderThatWarnsAtEveryHitStillRenders() throws IOException {
    coat(
        "",
        "for (int i = 0; i < 300; i++) warning(\"%g\", matrix(u) * v); Ci = tint * diffuse(N);");
    String line = "testrender --path @ -r 12 12 -aa 3 @scene.xml --backend ";
    assertEquals(0, studio.run(line + "scalar @cpu.exr").status());
    assertEquals(0, studio.run(line + Gpus.flag(Gpus.one()) + " @gpu.exr").status());
    assertEquals(-1, Files.mismatch(folder.resolve("cpu.exr"), folder.resolve("gpu.exr")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Ci = holdout();                                            | is not supported by this renderer
          for (int i = 0; i < 300 + u; i++) Ci += phong(N, i);       | the limit of 256 closures made in loops
          for (int i = 0; i < 9000 + u; i++) Ci = 0.5 * phong(N, i); | the limit of 256 closures made in loops
          printf("%s", u * diffuse(N));                              | coat.osl:2: printing a closure cannot run in a rendering on a GPU
          Ci = strlen(format("%g", u)) * diffuse(N);                 | coat.osl:2: format() with arguments that are computed
          while (u < 2) Ci = diffuse(N);                             | stopped by --timeout
          """)
  void aFailureLeavesNoPicture(String statements, String cause) throws IOException {
    coat("", statements);
    String timeout = cause.contains("timeout") ? " --timeout 3" : "";
    for (Backend backend : Gpus.backends()) {
      Result result =
          studio.run(
              "chiaro render @scene.xml --size 4x3 --samples 1 -o @a.exr --backend "
                  + Gpus.flag(backend)
                  + timeout);
      assertTrue(result.status() == 1 && result.text().contains(cause), result.text());
      assertFalse(Files.exists(folder.resolve("a.exr")));
    }
  }
}
