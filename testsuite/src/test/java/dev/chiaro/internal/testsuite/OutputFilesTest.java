package dev.chiaro.internal.testsuite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.runtime.OutputFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No command costs its user a file, or claims to have written what it has not. */
class OutputFilesTest {
  private static final String ENDLESS =
      "shader endless(output color Cout = 0) { while (Cout[0] < 2 + u) Cout *= u; }";

  private Desk desk;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    desk = new Desk(folder);

    desk.write("level.h", "#define LEVEL 0.25");
    desk.write(
        "a.osl",
        "#include \"level.h\"\nshader a(output color Cout = 0, output float f = 0) { Cout = LEVEL; }");
    desk.write("g.oslgroup", "shader a only;");
    desk.write(
        "map.osl",
        "shader map(string name = \"map.exr\", output color Cout = 0) { Cout = texture(name, u, v); }");
    desk.write("model.exr", "v 0 0 -1\nv 1 0 -1\nv 0 1 -1\nf 1 2 3");
    desk.write(
        "scene.xml",
        "<World><ShaderGroup>shader a a</ShaderGroup><Model filename='model.exr'/></World>");
    desk.ok("oslc @a.osl -o @a.oso");
    desk.ok("oslc @map.osl -o @map.oso");
    desk.ok("chiaro emit @a.osl -o @a.ir");
    desk.ok("chiaro shade @a.osl --size 2x2 --tile 1/1 -o @map.exr");
    Files.copy(desk.path("map.exr"), desk.path("skin.1002.exr"));
    Files.createSymbolicLink(desk.path("soft.png"), Path.of("a.osl"));
    Files.createSymbolicLink(desk.path("scene.png"), Path.of("scene.xml"));
    Files.createLink(desk.path("hard.png"), desk.path("a.osl"));
    Files.createLink(desk.path("hard.zip"), desk.path("a.oso"));
    Files.createDirectory(desk.path("sub"));
  }

  @ParameterizedTest
  @CsvSource({
    "oslc @a.osl -o @a.osl, a.osl",
    "oslc @a.osl -o @sub/../level.h, level.h",
    "oslc @a.osl -o @b.oso -MD -MF @a.osl, a.osl",
    "oslc @a.osl -o @b.oso -MD -MF @level.h, level.h",
    "chiaro emit @a.osl -o @a.osl, a.osl",
    "chiaro emit @a.oso -o @a.oso, a.oso",
    "chiaro emit @a.osl --format llvm --header @level.h, level.h",
    "chiaro emit @g.oslgroup -o @g.oslgroup, g.oslgroup",
    "chiaro emit @g.oslgroup -o @a.oso, a.oso",
    "chiaro emit @g.oslgroup -o @level.h, level.h",
    "chiaro opt @a.ir -o @a.ir, a.ir",
    "chiaro shade @a.osl -o @soft.png, a.osl",
    "chiaro shade @a.osl -o @hard.png, hard.png",
    "chiaro shade @map.osl --size 2x2 -o @map.exr, map.exr",
    "chiaro shade @map.osl --size 2x2 --param name=skin.<UDIM>.exr -o @skin.1002.exr, skin.1002.exr",
    "chiaro render @map.osl --size 2x2 -o @map.exr, map.exr",
    "chiaro render @scene.xml -o @model.exr, model.exr",
    "chiaro render @scene.xml -o @scene.png, scene.xml",
    "chiaro render @scene.xml -o @soft.png, a.osl",
    "chiaro merge @map.exr -o @map.exr, map.exr",
    "testshade --param name @map.exr @map -o Cout @map.exr, map.exr",
    "testshade --inbuffer @a -o Cout @soft.png, a.osl",
    "testshade @a --archivegroup @hard.zip, hard.zip",
    "testrender --path @ @scene.xml @model.exr, model.exr",
    "testrender --path @ @scene.xml @scene.png, scene.xml"
  })
  void noOutputReplacesAnInput(String line, String input) throws IOException {
    byte[] before = Files.readAllBytes(desk.path(input));
    desk.assertFails(line, "input");
    assertArrayEquals(before, Files.readAllBytes(desk.path(input)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "oslc @a.osl -o @new.tif -MD -MF @sub/../new.tif",
        "chiaro emit @a.osl --format llvm --header @new.tif -o @link.tif",
        "testshade @a -o Cout @new.tif -o f @link.tif"
      })
  void twoOutputsCannotShareAFile(String line) throws IOException {
    Files.createSymbolicLink(desk.path("link.tif"), Path.of("new.tif"));
    desk.assertFails(line, "that file is for");
    assertFalse(Files.exists(desk.path("new.tif")));
  }

  @Test
  void ofTwoShadersWithOneNameTheFirstIsKeptAndEachRuleToo() throws Exception {
    desk.write("x.osl", "shader twin(float first = 1) {}");
    desk.write("y.osl", "shader twin(float second = 1) {}");
    Process oslc =
        Processes.java(Main.class, "oslc", "-MD", "-MF", "all.d", "x.osl", "y.osl", "a.osl")
            .directory(desk.folder().toFile())
            .redirectErrorStream(true)
            .start();
    String text = new String(oslc.getInputStream().readAllBytes(), UTF_8);
    assertEquals(1, oslc.waitFor());
    assertTrue(
        text.contains("'twin' of y.osl to \"twin.oso\": that file is for shader 'twin' of x.osl"),
        text);
    assertTrue(desk.read("twin.oso").contains("first"));
    assertEquals("x.oso: x.osl\na.oso: a.osl \\\n  level.h\n", desk.read("all.d"));

    desk.ok("oslc @y.osl -o @other.oso");
    desk.assertFails("testshade @twin @other --archivegroup @both.zip", "called 'twin'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "chiaro shade @endless.osl --timeout 20 -o ",
        "chiaro render @endless.osl --timeout 20 -o ",
        "testshade --inbuffer @endless --timeout 20 -o Cout ",
        "testrender --timeout 20 --path @ @endless.xml "
      })
  void anUnwritableOutputIsRefusedBeforeTheWork(String line) throws IOException {
    desk.write("endless.osl", ENDLESS);
    desk.write(
        "endless.xml",
        "<World><ShaderGroup>shader endless a</ShaderGroup><Model filename='model.exr'/></World>");
    Files.createDirectories(desk.path("folder.png"));
    desk.assertFails(line + "@folder.png", "it is a folder");
    desk.assertFails(line + "@none/a.png", "no such folder");
    desk.assertFails(line + "@" + "long".repeat(99) + ".png", "cannot write");
    // Not even root can make a file here.
    desk.assertFails(line + "/proc/a.png", "cannot write");
  }

  @Test
  void aReadOnlyFileOrFolderIsRefused() throws IOException {
    Path file = desk.write("sub/kept.png", "old");
    assertTrue(file.toFile().setReadOnly());
    assumeFalse(Files.isWritable(file), "root may write anything");
    desk.assertFails("chiaro shade @a.osl -o @sub/kept.png", "permission denied");
    assertTrue(desk.path("sub").toFile().setReadOnly());
    desk.assertFails("chiaro shade @a.osl -o @sub/new.png", "permission denied");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rw-------", "rwxrw-rw-"})
  void aReplacedFileKeepsItsModeAndTheLinksToIt(String mode) throws IOException {
    Path file = desk.write("sub/out.oso", "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
    Path link = Files.createSymbolicLink(desk.path("link.oso"), file);
    desk.ok("oslc @a.osl -o @link.oso");
    assertTrue(Files.isSymbolicLink(link) && desk.read("sub/out.oso").contains("shader a"));
    assertEquals(mode, PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
  }

  /** Writes the start of a file, says so, and waits. */
  static final class SlowWriter {
    private SlowWriter() {}

    public static void main(String[] args) {
      OutputFile.write(
          Path.of(args[0]),
          out -> {
            out.write(new byte[1 << 20]);
            System.out.println("writing");
            System.in.transferTo(OutputStream.nullOutputStream());
          });
    }
  }

  @Test
  void aSignalLeavesTheOldFileAndNoOther() throws Exception {
    Path file = desk.write("sub/big.png", "old");
    Process writer = Processes.java(SlowWriter.class, file.toString()).start();
    assertEquals("writing", writer.inputReader().readLine());
    assertEquals(2, desk.path("sub").toFile().list().length);
    // Unlike the process's own method, the handle's leaves its input open.
    writer.toHandle().destroy();
    assertEquals(128 + 15, writer.waitFor());
    assertArrayEquals(new String[] {"big.png"}, desk.path("sub").toFile().list());
    assertEquals("old", desk.read("sub/big.png"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "oslc -E @a.osl",
        "oslc -M @a.osl -o @b.oso",
        "oslinfo @a",
        "testshade --print @a",
        "testrender --help",
        "chiaro --version",
        "chiaro completion",
        "chiaro emit @a.osl",
        "chiaro trace @a.osl --pixel 0,0",
        "chiaro shade @talk.osl --size 1x1 -o @new.png"
      })
  void aFullStandardOutputIsAnError(String line) throws IOException {
    desk.write("talk.osl", "shader talk(output float f = 0) { printf(\"hello\"); }");
    OutputStream full = OutputStream.nullOutputStream();
    full.close();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] words = line.replace("@", desk.folder() + "/").split(" ", 2);
    assertEquals(
        1,
        Main.run(
            words[0],
            words[1].split(" ", -1),
            new PrintStream(full, false, UTF_8),
            new PrintStream(err, true, UTF_8)));
    assertEquals("error: cannot write to standard output\n", err.toString(UTF_8));
    assertFalse(Files.exists(desk.path("new.png")));
  }
}
