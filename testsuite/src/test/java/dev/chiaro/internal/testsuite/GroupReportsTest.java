package dev.chiaro.internal.testsuite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The options and flags by which {@code testshade} tells about a group, or relaxes its checks. */
class GroupReportsTest {
  private static final String CHAIN =
      "--groupname g --layer a link --layer idle link --layer b link --connect a out b in ";
  private static final String CONNECTED = "Connect a.out to b.in\n";

  @TempDir Path folder;
  private Harness harness;

  @BeforeEach
  void addShader() {
    harness =
        new Harness(folder)
            .add(
                """
                shader link(float in = 0, output float out = 0) {
                    out = in + noise(P) + noise(2);
                    printf("%d\\n", out > 0);
                }
                """);
  }

  @Test
  void theTraceShowsALazyLayerInsideItsConsumer() {
    assertEquals(
        CONNECTED
            + """
            (link b) enter layer 2 b link
            (link a) enter layer 0 a link
            1
            (link a) exit layer 0 a link
            1
            (link b) exit layer 2 b link\
            """,
        harness.shade(CHAIN + "--options llvm_debug_layers=1"));
  }

  @Test
  void theTraceShowsThatAnEntryLayerRunsOnce() {
    String text = harness.shade(CHAIN + "--options llvm_debug_layers=1 --entry b --entry a");
    assertTrue(
        text.endsWith(
            """
            (link b) exit layer 2 b link
            (link a) checking for already-run layer 0 a link
            (link a)   taking early exit, already executed layer 0 a link\
            """),
        text);
  }

  @Test
  void statisticsLeaveOutIdleLayersAndFoldedOps() {
    String text = harness.shade(CHAIN + "--print-group-stats --options statistics:level=1");
    assertTrue(
        text.endsWith(
            """
            stat:compiled_active_layers=2
            stat:compiled_network_depth=2
            stat:compiled_texture_ops=0
            stat:compiled_noise_ops=2\
            """),
        text);
    assertTrue(text.contains("median=2\n      Top shader groups:\n           2 ops  \"g\""), text);
    text = harness.shade(CHAIN + "--print-group-stats --options stat:rank_groups=1");
    assertTrue(text.endsWith("top_count=1\nstat:compiled_noise_ops: top[0]=2 \"g\""), text);
  }

  @Test
  void testrenderRanksItsGroupsByCostAndThenByName() throws IOException {
    harness.add("shader grain(float in = 0, output float out = 0) { out = in + noise(P); }");
    harness.add("surface glow(float in = 0) { Ci = in * emission(); }");
    String one = "shader grain a; shader glow z; connect a.out z.in;";
    String two =
        "shader grain a; shader grain b; shader glow z; connect a.out b.in; connect b.out z.in;";
    Desk desk = new Desk(folder);
    desk.write(
        "scene.xml",
        """
        <World><ShaderGroup name="plain">shader glow z;</ShaderGroup>
        <ShaderGroup name="sand">%s</ShaderGroup><ShaderGroup name="rock">%s</ShaderGroup>
        <ShaderGroup name="dust">%1$s</ShaderGroup><Sphere center="0,0,-3" radius="1"/></World>
        """
            .formatted(one, two));
    String render = "testrender -r 4 4 --path @ @scene.xml @out.exr ";
    String text = desk.ok(render + "--print-group-stats");
    assertTrue(text.startsWith("stat:compiled_active_layers: min=1 max=3 median=2 top_c"), text);
    assertTrue(
        text.endsWith(
            """
            stat:compiled_texture_ops: min=0 max=0 median=0 top_count=0
            stat:compiled_noise_ops: min=0 max=2 median=1 top_count=3
            stat:compiled_noise_ops: top[0]=2 "rock"
            stat:compiled_noise_ops: top[1]=1 "dust"
            stat:compiled_noise_ops: top[2]=1 "sand"
            """),
        text);
    text = desk.ok(render + "--runstats --options stat:rank_groups=2");
    assertTrue(
        text.endsWith(
            """
                Texture ops: min=0 max=0 median=0
                Noise ops: min=0 max=2 median=1
                  Top shader groups:
                       2 ops  "rock"
                       1 ops  "dust"
            """),
        text);
  }

  @Test
  void warningsNameTheStringOpsThatDoNotFold() {
    assertEquals(
        """
        WARNING: Optimization warning:
          group:  unnamed_group_1
          layer:  test_0
          source: test.osl:2
          issue:  format(): new string creation couldn't be optimized to a constant.
        ab 0.5\
        """,
        harness.body(
            "--options opt_warnings=1",
            "string s = concat(\"a\", \"b\");\nprintf(\"%s %s\", s, format(\"%g\", u));"));
  }

  @Test
  void anArchiveHoldsTheGroupAndEachShaderOnce() throws IOException {
    Path file = folder.resolve("group.zip");
    harness.shade(CHAIN + "--archivegroup " + file);
    try (ZipFile zip = new ZipFile(file.toFile())) {
      assertEquals(
          List.of("shadergroup", "link.oso"), zip.stream().map(ZipEntry::getName).toList());
      String group =
          new String(zip.getInputStream(zip.getEntry("shadergroup")).readAllBytes(), UTF_8);
      assertEquals("1\n1", harness.testshade("--group", group).text().strip());
    }
  }

  @Test
  void lockgeomMakesParametersInterpolatedUnlessTheySayOtherwise() {
    harness.add(
        "shader st(float s = 7, float t = 7 [[int lockgeom=1]], float w = 2 * u) {"
            + " printf(\"%g %g %g\", s, t, w); }");
    assertEquals("7 7 1", harness.shade("st"));
    assertEquals("0.5 7 1", harness.shade("--options lockgeom=0 st"));
  }

  @Test
  void checksCanBeRelaxed() {
    assertEquals(
        "1 3 0.5 0.5 1",
        harness.body(
            "--options strict_messages=0,unknown_coordsys_error=0",
            """
            int n; getmessage("m", n); setmessage("m", 3); int found = getmessage("m", n);
            printf("%d %d %g", found, n, transform("nowhere", P));
            """));
  }

  @Test
  void anUnknownOpIsRefusedEvenWhereItCannotRun() throws IOException {
    harness.add("shader later(output float f = 0) { if (0) f = erf(u); }");
    Path file = folder.resolve("later.oso");
    Files.writeString(file, Files.readString(file).replace("\terf", "\tgamma"));
    Harness.Result result = harness.testshade("later");
    assertEquals(1, result.status());
    assertTrue(result.text().contains("test.osl:1: the operation 'gamma' is not"), result.text());
  }

  @Test
  void theOldNamesOfOpsStillRun() throws IOException {
    harness.add("shader old(string s = \"2.5\") { printf(\"%d %g\", stoi(s), stof(s)); }");
    Path file = folder.resolve("old.oso");
    Files.writeString(file, Files.readString(file).replace("\tsto", "\tstrto"));
    assertEquals("2 2.5", harness.shade("old"));
  }

  @Test
  void debugListsWhatTheGroupNeeds() {
    new Harness(folder)
        .add(
            """
        surface needy(float wear = 0 [[ int lockgeom = 0 ]]) {
          float age = 0;
          getattribute("tree", "age", age);
          color c = texture("bark.tx", u, v, "missingcolor", color(1));
          c += texture(format("%g.tx", u), u, v, "missingcolor", color(1));
          Ci = c * (wear + age) * diffuse(N);
        }
        """);
    String text = Harness.command("testshade", "--debug", folder + "/needy").text();
    String needs =
        """
        Need 1 textures:
            bark.tx
            and unknown textures
        Need 1 closures:
            diffuse
        Need 3 globals:  N u v
        Need 1 user data items:
            wear float
        Need 1 attributes:
            age tree float
        """;
    assertTrue(text.startsWith(needs), text);
  }
}
