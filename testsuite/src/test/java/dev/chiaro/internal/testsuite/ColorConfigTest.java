package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.testing.Pictures;
import dev.chiaro.internal.testing.Tools;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shaders, textures and pictures follow a config as OpenColorIO's own tools do. */
class ColorConfigTest {
  private static final String CONFIG =
      """
      ocio_profile_version: 2
      search_path: .
      roles: {default: ACEScg, scene_linear: ACEScg}
      displays:
        monitor:
          - !<View> {name: soft, colorspace: curved}
      colorspaces:
        - !<ColorSpace> {name: ACEScg}
        - !<ColorSpace>
          name: logged
          aliases: [camera]
          from_scene_reference: !<GroupTransform>
            children:
              - !<MatrixTransform> {matrix: [.8, .1, .1, 0, .2, .7, .1, 0, 0, .3, .7, 0, 0, 0, 0, 1]}
              - !<LogCameraTransform> {base: 10, log_side_slope: 0.25, log_side_offset: 0.6, lin_side_offset: 0.01, lin_side_break: 0.02}
        - !<ColorSpace>
          name: curved
          to_scene_reference: !<GroupTransform>
            children:
              - !<FileTransform> {src: curve.cube, interpolation: linear}
              - !<ExponentWithLinearTransform> {gamma: 2.4, offset: 0.055}
        - !<ColorSpace>
          name: graded
          from_scene_reference: !<FileTransform> {src: look.cube, interpolation: tetrahedral}
        - !<ColorSpace>
          name: blended
          from_scene_reference: !<FileTransform> {src: look.cube, interpolation: linear}
        - !<ColorSpace>
          name: lost
          from_scene_reference: !<FileTransform> {src: absent.cube}
      """;

  private static final String SOURCE = "color(u, v, mod(5 * u + 3 * v, 1))";

  private Desk desk;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    var _ = Tools.packaged("ociocheck");
    desk = new Desk(folder);
    desk.write("config.ocio", CONFIG);
    desk.write("curve.cube", "LUT_1D_SIZE 3\n0 0 0\n.25 .5 .75\n1 1 1\n");
    Random random = new Random(1);
    desk.write(
        "look.cube",
        "LUT_3D_SIZE 3\n"
            + Stream.generate(
                    () ->
                        random.nextInt(9) / 8f
                            + " "
                            + random.nextInt(9) / 8f
                            + " "
                            + random.nextInt(9) / 8f
                            + "\n")
                .limit(27)
                .collect(Collectors.joining()));
  }

  /** Runs a command with the config in its environment, and gives what it printed. */
  private String withConfig(String line, int status) throws Exception {
    ProcessBuilder command =
        Processes.java(Main.class, line.replace("@", desk.folder() + "/").split(" ", -1));
    command.environment().put("OCIO", desk.path("config.ocio").toString());
    Process process = command.redirectErrorStream(true).start();
    String text = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(status, process.waitFor(), text);
    return text;
  }

  private DumpedPixels oracle(String from, String to) {
    Pictures.oiiotool(
        desk.folder(),
        "--colorconfig @config.ocio @source.exr --colorconvert "
            + from
            + " "
            + to
            + " -o @oracle.exr");
    return DumpedPixels.of(desk, "@oracle.exr");
  }

  @Test
  void transformsRunInTheShaderWithTheSameBitsOnEachBackEnd() throws IOException {
    desk.write(
        "all.osl",
        """
        shader all(output color source = %s, output color logged = transformc("camera", source),
                   output color curved = transformc("rgb", u < 2 ? "curved" : "hsv", source),
                   output color graded = transformc("logged", "graded", source),
                   output color blended = transformc("blended", source)) {}
        """
            .formatted(SOURCE));
    desk.ok("oslc @all.osl -o @all.oso");
    List<String> names = List.of("source", "logged", "curved", "graded", "blended");
    String line =
        "testshade -g 16 16 --center --options colorconfig=@config.ocio @all"
            + names.stream()
                .map(name -> " -o " + name + " @" + name + "%1$s.exr")
                .collect(Collectors.joining());
    desk.ok(line.formatted(""));
    oracle("ACEScg", "logged").assertNear(DumpedPixels.of(desk, "@logged.exr"), 5e-4);
    oracle("ACEScg", "curved").assertNear(DumpedPixels.of(desk, "@curved.exr"), 5e-4);
    oracle("logged", "graded").assertNear(DumpedPixels.of(desk, "@graded.exr"), 2e-3);
    oracle("ACEScg", "blended").assertNear(DumpedPixels.of(desk, "@blended.exr"), 5e-4);
    for (String backend : List.of("wide", "bytecode", "cuda")) {
      desk.ok(line.formatted("2") + " --backend " + backend);
      for (String name : names) {
        assertEquals(
            -1,
            Files.mismatch(desk.path(name + ".exr"), desk.path(name + "2.exr")),
            backend + " " + name);
      }
    }
  }

  @Test
  void texturesAndPicturesFollowTheEnvironment() throws Exception {
    desk.write("source.osl", "shader source(output color Cout = " + SOURCE + ") {}");
    desk.ok("chiaro shade @source.osl --size 16x16 -o @source.exr");
    desk.write(
        "read.osl",
        """
        shader read(output color plain = %s, output color stored = plain,
                    output color read = texture("source.exr", u, v, "interp", "closest", "colorspace", "camera")) {}
        """
            .formatted(SOURCE));
    withConfig(
        "chiaro shade @read.osl --size 16x16 --output read -o @read.exr --output plain:uint16 -o @plain.png --output stored:colorspace=graded -o @stored.tif",
        0);
    oracle("logged", "ACEScg").assertNear(DumpedPixels.of(desk, "@read.exr"), 1e-3);
    oracle("ACEScg", "curved").assertNear(DumpedPixels.of(desk, "@plain.png"), 1e-4);
    oracle("ACEScg", "graded").assertNear(DumpedPixels.of(desk, "@stored.tif"), 1e-4);
    assertTrue(
        Pictures.oiiotool(desk.folder(), "--info -v @read.exr").contains("chromaticities: 0.713"));
  }

  @Test
  void aFaultInTheConfigIsAnErrorAndLeavesTheHostRunning() throws IOException {
    desk.write("bad.ocio", "ocio_profile_version: [");
    desk.write("lost.osl", "shader lost(output color Cout = transformc(\"lost\", color(u))) {}");
    desk.ok("oslc @lost.osl -o @lost.oso");
    desk.assertFails("testshade --options colorconfig=@config.ocio @lost", "absent.cube");
    desk.assertFails(
        "testshade --options colorconfig=@bad.ocio @lost",
        "cannot use the color config \"@bad.ocio\": Error");
    desk.assertFails("testshade --options colorconfig=@none.ocio @lost", "there is no such file");
  }
}
