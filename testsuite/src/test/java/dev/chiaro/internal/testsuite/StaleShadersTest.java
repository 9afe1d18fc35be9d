package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.testsuite.Harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A group's shader is compiled anew when, and only when, its {@code .oso} is out of date. */
class StaleShadersTest {
  private static final String SHADE = "chiaro shade @g.oslgroup --size 1x1 -o @a.png";

  private Desk desk;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    desk = new Desk(folder);

    desk.write("g.oslgroup", "shader flat only;");
    desk.write("my include/inner.h", "#define LEVEL 1");
    desk.write("outer.h", "#include <inner.h>");
    desk.write(
        "flat.osl",
        "#include \"outer.h\"\nshader flat(output color Cout = 0, int level = LEVEL) { printf(\"%d %d\", LEVEL, GIVEN); }");
    Result compiled =
        Harness.command(
            "oslc",
            "-q",
            "-I",
            desk.path("my include").toString(),
            "-DGIVEN=7",
            "-o",
            desk.path("flat.oso").toString(),
            desk.path("flat.osl").toString());
    assertEquals(new Result(0, ""), compiled);
    for (String name : List.of("my include/inner.h", "outer.h", "flat.osl")) {
      date(name, 1);
    }
    date("flat.oso", 2);
  }

  private void date(String name, int day) throws IOException {
    Files.setLastModifiedTime(desk.path(name), FileTime.fromMillis(day * 86_400_000L));
  }

  @Test
  void anEditedHeaderCountsAtAnyDepthWithTheFlagsOfOslc() throws IOException {
    desk.write("my include/inner.h", "#define LEVEL 2");
    assertEquals("2 7", desk.ok(SHADE));

    desk.write(
        "scene.xml",
        "<World><ShaderGroup>shader flat a</ShaderGroup><Sphere center='0,0,0' radius='9'/></World>");
    assertTrue(
        desk.ok("chiaro render @scene.xml --size 1x1 --samples 1 -o @a.png").startsWith("2 7"));

    ShadingSystem system = ShadingSystem.builder().searchPath(desk.folder()).build();
    assertEquals(
        Value.of(2),
        system.load("flat").parameter("level").orElseThrow().defaultValue().orElseThrow());
  }

  @Test
  void aHeaderThatWasBrokenIsAnError() throws IOException {
    desk.write("outer.h", "#include \"missing.h\"");
    desk.assertFails(SHADE, "outer.h:1:");
  }

  @Test
  void aNewerOsoIsUsedEvenWithoutItsHeaders() throws IOException {
    desk.write("my include/inner.h", "#define LEVEL 2");
    date("my include/inner.h", 1);
    assertEquals("1 7", desk.ok(SHADE));
    Files.delete(desk.path("outer.h"));
    assertEquals("1 7", desk.ok(SHADE));
  }
}
