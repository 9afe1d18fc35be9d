package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Backend;
import dev.chiaro.OslCompiler;
import dev.chiaro.RendererServices;
import dev.chiaro.Report;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.testsuite.Harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A shader writes only below the folders that its user allows. */
class ShaderWritesTest {
  private static final String WRITER =
      """
      shader writer(string log = "@home/notes.txt", string cloud = "@home/model.geo", output color Cout = 0) {
        fprintf(log, "more");
        pointcloud_write(cloud, P, "a", u);
        Ci = emission();
      }
      """;

  private Desk desk;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    desk = new Desk(folder);

    desk.write("work/writer.osl", WRITER);
    desk.write(
        "work/scene.xml",
        "<World><ShaderGroup>shader writer a</ShaderGroup><Sphere center='0,0,0' radius='9'/></World>");
    desk.write("home/notes.txt", "mine");
    desk.write("home/model.geo", "mine");
  }

  private void assertUntouched() throws IOException {
    assertEquals("minemine", desk.read("home/notes.txt") + desk.read("home/model.geo"));
    assertEquals(2, desk.path("home").toFile().list().length);
  }

  @ParameterizedTest
  @CsvSource({
    "chiaro shade @work/writer.osl --size 2x2 -o @a.png, 1",
    "chiaro render @work/writer.osl --size 4x4 --samples 1 -o @a.png, 1",
    "chiaro render @work/scene.xml --size 2x2 --samples 1 -o @a.png, 1",
    "'chiaro trace @work/writer.osl --pixel 0,0', 1",
    "chiaro profile @work/writer.osl --size 2x2 --seconds 0, 1",
    "testshade --inbuffer @work/writer, 0",
    "testrender -r 2 2 --path @work @work/scene.xml @a.png, 0"
  })
  void eachCommandNeedsTheFlag(String line, int status) throws IOException {
    Result refused = desk.run(line);
    assertEquals(status, refused.status());
    assertTrue(refused.text().contains("--allow-writes"), refused.text());
    assertUntouched();

    assertFalse(desk.ok(line + " --allow-writes @home").contains("ERROR"));
    assertTrue(desk.read("home/notes.txt").startsWith("minemore"));
    assertTrue(desk.read("home/model.geo").startsWith("PGEOMETRY"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "work/../home/model.geo",
        "work/up/model.geo",
        "work/up/../home/new.geo",
        "work/soft.geo",
        "work/dangling.geo",
        "work/none/../up/model.geo",
        "work-2/new.geo"
      })
  void noNameLeadsOutOfTheAllowedFolder(String name) throws IOException {
    Files.createSymbolicLink(desk.path("work/up"), desk.path("home"));
    Files.createSymbolicLink(desk.path("work/soft.geo"), Path.of("../home/model.geo"));
    Files.createSymbolicLink(desk.path("work/dangling.geo"), Path.of("../home/new.geo"));
    Files.createDirectory(desk.path("work-2"));
    String line =
        "chiaro shade @work/writer.osl --size 1x1 -o @a.png --allow-writes @work --param ";
    desk.assertFails(line + "cloud= --param log=@" + name, "--allow-writes");
    desk.assertFails(line + "log=@work/log --param cloud=@" + name, "--allow-writes");
    assertUntouched();
  }

  @Test
  void neitherAHardLinkNorTheCommandsOwnFilesAreAppendedTo() throws IOException {
    Files.createLink(desk.path("work/hard"), desk.path("home/notes.txt"));
    String line =
        "chiaro shade @work/writer.osl --size 1x1 -o @work/a.png --allow-writes @work --param cloud= --param log=@work/";
    desk.assertFails(line + "hard", "other hard links");
    desk.assertFails(line + "writer.osl", "it is also an input");
    desk.assertFails(line + "a.png", "that file is for the picture");
    assertUntouched();
  }

  @Test
  void testshadeAllowsTheCurrentFolder() throws Exception {
    ProcessBuilder testshade =
        Processes.java(Main.class, "testshade", "--expr", "fprintf(\"log\", \"here\");");
    assertEquals(0, testshade.directory(desk.path("work").toFile()).start().waitFor());
    assertEquals("here", desk.read("work/log"));
  }

  @Test
  void twoNamesOfOneCloudLoseNoPoint() throws IOException {
    desk.write(
        "two.osl",
        "shader two(output float f = 0) { pointcloud_write(u < 0.5 ? \"@a.geo\" : \"@./a.geo\", P); }");
    desk.ok("chiaro shade @two.osl --size 4x1 -o @a.png --allow-writes @");
    assertTrue(desk.read("a.geo").contains("NPoints 4"));
  }

  @Test
  void aHostMustAllowFoldersToo() throws IOException {
    ShadingSystem closed = ShadingSystem.builder().backend(Backend.SCALAR).build();
    List<Report> reports = new ArrayList<>();
    context(closed).shade(0, 1);
    context(closed).onReport(reports::add).shade(0, 1);
    closed.savePointClouds();
    assertTrue(
        reports.stream().anyMatch(report -> report.text().contains("allowWrites")),
        reports.toString());
    assertUntouched();

    ShadingSystem open =
        ShadingSystem.builder().backend(Backend.SCALAR).allowWrites(desk.path("home")).build();
    context(open).shade(0, 1);
    open.savePointClouds();
    assertEquals("minemore", desk.read("home/notes.txt"));
    assertTrue(desk.read("home/model.geo").startsWith("PGEOMETRY"));
  }

  private ShadingContext context(ShadingSystem system) {
    return system
        .newGroup("g")
        .layer("a", new OslCompiler().compile(desk.path("work/writer.osl")))
        .build()
        .newContext(new RendererServices() {});
  }
}
