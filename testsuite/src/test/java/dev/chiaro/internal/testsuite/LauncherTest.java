package dev.chiaro.internal.testsuite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.testing.Tools;
import dev.chiaro.internal.testsuite.Harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the scripts of {@code bin} as a user does, in a fresh copy of the sources. */
class LauncherTest {
  @TempDir static Path temporary;
  private static Path checkout;

  @TempDir Path folder;

  @BeforeAll
  static void buildFromSeveralCommandsAtOnce() throws Exception {
    checkout = Files.createDirectory(temporary.resolve("my checkout"));
    String copy =
        "tar -cf - pom.xml .mvn bin ci docs hosts *.md LICENSE NOTICE shaders/examples */pom.xml */src/main"
            + " | tar -xf - -C \"$0\"";
    assertEquals(new Result(0, ""), finish(start(Path.of(".."), "sh", "-c", copy, checkout)));
    List<Process> first = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      first.add(start(temporary, bin("testshade"), "--expr", "printf(\"ready\")"));
    }
    for (Process process : first) {
      assertEquals(new Result(0, "ready\n"), finish(process));
    }
    assertEquals(
        1, checkout.resolve(".build").toFile().list((_, name) -> name.startsWith("build-")).length);
    assertTrue(Files.exists(currentBuild().resolve("chiaro.aot")), "the rehearsal failed");
  }

  @Test
  void aShaderUnlikeTheRehearsalsFindsTheCompilerInTheCache() throws Exception {
    Files.writeString(
        folder.resolve("b.osl"),
        "shader b(output color Cout = 0) { Cout = blackbody(9000 * u) * noise(\"gabor\", P); }");
    assertEquals(0, finish(start(folder, bin("oslc"), "b.osl")).status());
    String shade = "CHIARO_JAVA_OPTS=-Xlog:class+load:file=loaded \"$0\" --batched -o Cout null b";
    assertEquals(0, finish(start(folder, "sh", "-c", shade, bin("testshade"))).status());
    List<String> loaded = Files.readAllLines(folder.resolve("loaded"));
    assertTrue(loaded.stream().anyMatch(line -> line.contains("dev.chiaro.internal.passes.")));
    assertEquals(
        List.of(), loaded.stream().filter(line -> line.matches(".*source: .*\\.jar")).toList());
    assertTrue(
        loaded.stream().anyMatch(line -> line.contains("dev.chiaro.internal.batched.plan.")));
    assertEquals(
        List.of(), loaded.stream().filter(line -> line.contains("jdk.incubator")).toList());
  }

  @Test
  void commandsWorkThroughLinksWithAccentsInAnyLocale() throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("compile"), folder.relativize(bin("oslc")));
    Files.writeString(
        folder.resolve("a.osl"), "shader a(string s = \"\") { printf(\"%s %d\", s, strlen(s)); }");
    assertEquals(new Result(0, "Compiled a.osl -> a.oso\n"), finish(start(folder, link, "a.osl")));
    String shade =
        "e=$(printf '\\303\\251'); mv a.oso \"$e.oso\"; LC_ALL=C \"$0\" --param s \"$e\" \"$e\"";
    assertEquals(
        new Result(0, "é 2\n"), finish(start(folder, "sh", "-c", shade, bin("testshade"))));
  }

  @Test
  void vectorKernelsBringNoWarning() throws Exception {
    Process process =
        start(
            folder,
            "env",
            "CHIARO_WIDE_TIER=fused",
            bin("testshade"),
            "--batched",
            "--expr",
            "printf(\"%g\", u * v + 1)");
    assertEquals(new Result(0, "1.25\n"), finish(process));
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
  void machineCodeIsCalledWithoutFfmAndAgreesInEachInstructionSet() throws Exception {
    var _ = Tools.packaged("cc");
    String shade =
        "CHIARO_WIDE_TIER= CHIARO_X86=$1 CHIARO_JAVA_OPTS=-Xlog:class+init:file=$1.log \"$0\""
            + " --batched -g 9 9 --print -o result null --expr 'result = noise(P * 7)'";
    Result usual = finish(start(folder, "sh", "-c", shade, bin("testshade"), "auto"));
    assertEquals(0, usual.status(), usual.text());
    assertEquals(usual, finish(start(folder, "sh", "-c", shade, bin("testshade"), "avx2")));
    String started = Files.readString(folder.resolve("auto.log"));
    assertTrue(started.contains("Initializing 'dev/chiaro/internal/x86/run/JniCalls'"));
    assertFalse(started.contains("Initializing 'dev/chiaro/internal/x86/run/Downcalls'"));

    Result wrong = finish(start(folder, "sh", "-c", shade, bin("testshade"), "sse"));
    assertEquals(1, wrong.status());
    assertTrue(wrong.text().contains("CHIARO_X86 is 'sse'; it must be auto or avx2"), wrong.text());
  }

  @Test
  void onlyAChangeOfContentRebuilds() throws Exception {
    Path source = checkout.resolve("cli/pom.xml");
    Path before = currentBuild();
    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(3600)));
    assertEquals(0, finish(start(folder, bin("chiaro"), "--version")).status());
    assertEquals(before, currentBuild());

    Files.writeString(source, "\n", StandardOpenOption.APPEND);
    assertEquals(0, finish(start(folder, bin("chiaro"), "--version")).status());
    assertNotEquals(before, currentBuild());
    assertTrue(Files.exists(before.resolve("chiaro.jar")), "a running command may need its jar");
    assertFalse(Files.isSymbolicLink(checkout.resolve(".build/lock")));
  }

  @Test
  void theArchiveShadesWithNoJavaOnThePathAndUsesItsCache() throws Exception {
    Result packed = finish(start(folder, checkout.resolve("ci/package"), "out"));
    assertEquals(0, packed.status(), packed.text());
    Path home = Files.createDirectory(folder.resolve("some where"));
    assertEquals(
        new Result(0, ""),
        finish(start(home, "tar", "-xzf", packed.text().strip(), "--strip-components=1")));
    Path tools = Files.createDirectory(folder.resolve("tools"));
    Files.createSymbolicLink(tools.resolve("bash"), Tools.packaged("bash"));
    // With AOTMode=on the JVM refuses to start without its cache.
    String commands =
        """
        set -e; export CHIARO_JAVA_OPTS=-XX:AOTMode=on
        bin/chiaro shade shaders/examples/marble.osl -o marble.png --size 32x32
        bin/chiaro shade shaders/examples/wood.osl -o wood.exr --size 8x8
        bin/oslc -q shaders/examples/wood.osl; bin/oslinfo wood >/dev/null
        bin/chiaro render wood.oso -o ball.jpg --size 8x8 --samples 1
        CHIARO_WIDE_TIER=fused bin/testshade --batched --expr 'color c = texture("wood.exr", u, v); printf("%d", c[0] > 0)'
        """;
    assertEquals(
        new Result(0, "1\n"),
        finish(start(home, "env", "-i", "PATH=" + tools, "bash", "-c", commands)));
    assertTrue(Files.size(home.resolve("marble.png")) > 1000);
    String licences =
        "cat licences/{info.picocli.*,org.lwjgl.lwjgl-stb-*,java-runtime/java.base}/*";
    String texts = finish(start(home, "bash", "-c", licences)).text();
    for (String words : List.of("Apache License", "Sean Barrett", "GNU General Public License")) {
      assertTrue(texts.contains(words), words);
    }
  }

  private static Path bin(String command) {
    return checkout.resolve("bin").resolve(command);
  }

  private static Path currentBuild() throws IOException {
    return checkout
        .resolve(".build")
        .resolve(Files.readAllLines(checkout.resolve(".build/current")).getFirst());
  }

  private static Process start(Path where, Object... words) throws IOException {
    List<String> command = List.of(words).stream().map(Object::toString).toList();
    return new ProcessBuilder(command).directory(where.toFile()).redirectErrorStream(true).start();
  }

  private static Result finish(Process process) throws Exception {
    String text = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), text);
  }
}
