package dev.chiaro.internal.testsuite.render;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.testsuite.Desk;
import dev.chiaro.internal.testsuite.Harness;
import dev.chiaro.internal.testsuite.Harness.Result;
import dev.chiaro.internal.testsuite.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tiles merge if all that made them is the same, wherever it lay. */
class TilesTest {
  private static final String SHADE =
      "chiaro shade @%1$s/g.oslgroup --size 4x4 --tile %2$d/2 -o @%2$d.exr";
  private static final String BALL =
      "chiaro render @%1$s/g.oslgroup --size 4x4 --samples 1 --tile %2$d/2 -o @%2$d.exr";
  private static final String SCENE =
      "chiaro render @%1$s/scene.xml --size 4x4 --samples 1 --tile %2$d/2 -o @%2$d.exr";
  private static final String MERGE = "chiaro merge @1.exr @2.exr -o @frame.exr";

  private Desk desk;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    desk = new Desk(folder);

    desk.write("flat.osl", "shader flat(float k = 0, output color Cout = 0) { Cout = k; }");
    desk.ok("chiaro shade @flat.osl --size 2x2 --param k=0.25 -o @dark.exr");
    desk.ok("chiaro shade @flat.osl --size 2x2 --param k=0.75 -o @light.exr");
    for (String farm : List.of("a", "b")) {
      String end = farm.equals("a") ? "\n" : "\r\n";
      desk.write(farm + "/level.h", "#define LEVEL 0.5");
      desk.write(
          farm + "/paint.osl",
          """
          #include "level.h"
          shader paint(float k = 1, output color Cout = 0) {
            Cout = LEVEL * k * texture(format("map%d.exr", u > 9), u, v, "missingcolor", color(1));
            Cout += texture("set.<UDIM>.exr", u, v);
            Ci = Cout * emission();
          }
          """
              .replace("\n", end));
      desk.write(farm + "/g.oslgroup", "param float k 1; shader paint a;");
      desk.write(farm + "/m.obj", "v -9 -9 -1\nv 9 -9 -1\nv 0 9 -1\nf 1 2 3\n".replace("\n", end));
      desk.write(
          farm + "/scene.xml",
          "<World>\n<ShaderGroup>shader paint a</ShaderGroup><Model filename='m.obj'/></World>"
              .replace("\n", end));
      Files.copy(desk.path("dark.exr"), desk.path(farm + "/map0.exr"));
      Files.copy(desk.path("dark.exr"), desk.path(farm + "/set.1001.exr"));
    }
  }

  private void shadeOnBoth(String command) {
    desk.ok(command.formatted("a", 1));
    desk.ok(command.formatted("b", 2));
  }

  @ParameterizedTest
  @ValueSource(strings = {SHADE, BALL, SCENE})
  void foldersLineEndsAndCompilingBeforehandMakeNoDifference(String command) {
    desk.ok("oslc @b/paint.osl -o @b/paint.oso");
    shadeOnBoth(command);
    assertEquals("", desk.ok(MERGE));
  }

  @ParameterizedTest
  @CsvSource({
    SHADE + ", level.h, 0.5, 0.6, the shaders",
    SHADE + ", g.oslgroup, 1, 2, the group",
    BALL + ", paint.osl, +=, -=, the shaders",
    SCENE + ", level.h, 0.5, 0.6, the shaders",
    SCENE + ", scene.xml, <World>, <World><Camera fov='80'/>, the scene",
    SCENE + ", m.obj, v 0 9, v 0 8, the file \"m.obj\""
  })
  void anEditBetweenTwoTilesIsRefused(
      String command, String file, String old, String edit, String cause) throws IOException {
    desk.write("b/" + file, desk.read("b/" + file).replace(old, edit));
    shadeOnBoth(command);
    desk.assertFails(MERGE, "differ in " + cause);
    assertFalse(Files.exists(desk.path("frame.exr")));
  }

  @ParameterizedTest
  @ValueSource(strings = {SHADE, SCENE})
  void soIsAnImageThatIsRepaintedMissingOrAddedToASet(String command) throws IOException {
    Files.copy(
        desk.path("light.exr"), desk.path("b/map0.exr"), StandardCopyOption.REPLACE_EXISTING);
    shadeOnBoth(command);
    desk.assertFails(MERGE, "differ in the file \"map0.exr\"");
    Files.delete(desk.path("b/map0.exr"));
    shadeOnBoth(command);
    desk.assertFails(MERGE, "differ in the file \"map0.exr\"");
    Files.delete(desk.path("a/map0.exr"));
    Files.copy(desk.path("dark.exr"), desk.path("b/set.1002.exr"));
    shadeOnBoth(command);
    desk.assertFails(MERGE, "differ in the file \"set.<UDIM>.exr\"");
  }

  @Test
  void tilesMayReadDifferentImages() throws IOException {
    desk.write(
        "halves.osl",
        "shader halves(output color Cout = 0) { Cout = texture(v < 0.5 ? \"dark.exr\" : \"light.exr\", u, v); }");
    shadeOnBoth("chiaro shade @halves.osl --size 4x4 --tile %2$d/2 -o @%2$d.exr");
    assertEquals("", desk.ok(MERGE));
  }

  @ParameterizedTest
  @CsvSource({
    "colorspace=ACEScg, 1",
    "texture:automip=0, 1",
    "'optimize=0,texture:max_memory_MB=9', 0"
  })
  void onlyOptionsThatCanChangeAPixelCount(String options, int status) throws Exception {
    String line = "chiaro shade @flat.osl --size 2x2 --backend scalar --tile %1$d/2 -o @%1$d.exr";
    desk.ok(line.formatted(1));
    ProcessBuilder other =
        Processes.java(
            Main.class, line.formatted(2).replace("@", desk.folder() + "/").split(" ", -1));
    other.environment().put("OSL_OPTIONS", options);
    assertEquals(0, other.start().waitFor());
    Result merged = desk.run(MERGE);
    assertEquals(status, merged.status());
    assertEquals(status == 1, merged.text().contains("differ in the options"), merged.text());
  }

  /** Release 0.1.0 wrote these tiles, and the whole pictures beside them. */
  @ParameterizedTest
  @ValueSource(strings = {"color", "count"})
  void storedTilesStillMerge(String name) throws IOException {
    String stored = Harness.resource("tiles-0.1.0").resolve(name).toString();
    assertEquals("", desk.ok("chiaro merge %1$s-2.exr %1$s-1.exr -o @frame.exr".formatted(stored)));
    assertEquals(-1, Files.mismatch(Path.of(stored + ".exr"), desk.path("frame.exr")));
  }

  @Test
  void aStoredTileMergesWithANewOneAndAWarning() throws IOException {
    Path stored = Harness.resource("tiles-0.1.0");
    desk.ok("chiaro shade " + stored + "/ramp.osl --size 4x4 --tile 2/2 -o @2.exr");
    String text = desk.ok("chiaro merge " + stored + "/color-1.exr @2.exr -o @frame.exr");
    assertTrue(text.startsWith("warning: ") && text.contains("earlier release"), text);
    assertEquals(-1, Files.mismatch(stored.resolve("color.exr"), desk.path("frame.exr")));
  }
}
