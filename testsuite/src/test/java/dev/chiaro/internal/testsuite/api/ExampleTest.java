package dev.chiaro.internal.testsuite.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs programs as a host would: compiled on their own, in a JVM without our flags. */
class ExampleTest {
  private static final Path DOCS = Path.of("..", "docs");
  private static final Path EXAMPLE = DOCS.resolve("examples/Embed.java");

  @Test
  void theManualShowsTheExampleAndWhatItPrints() throws IOException {
    String page = Files.readString(DOCS.resolve("embedding.md"));
    assertEquals(Files.readString(EXAMPLE), block(page, "java"));
    assertEquals(block(page, "text"), run(EXAMPLE, "--enable-native-access=ALL-UNNAMED"));
    assertEquals(block(page, "text"), run(EXAMPLE, "-ea").replaceFirst(".*\nINFO: .*\n", ""));
  }

  @Test
  void withoutNativeAccessOrTheVectorModuleTheSystemSaysSo(@TempDir Path folder)
      throws IOException {
    String source = "void main() { IO.print(dev.chiaro.ShadingSystem.builder().build().tier()); }";
    String said = run(Files.writeString(folder.resolve("Ask.java"), source), "-ea");
    assertTrue(said.endsWith("the JVM was started without --enable-native-access\nLOOPS"), said);
  }

  private static String block(String page, String language) {
    int start = page.indexOf('\n', page.indexOf("```" + language)) + 1;
    return page.substring(start, page.indexOf("```", start));
  }

  private static String run(Path source, String flag) {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    return Tools.run(java, flag, "-cp", System.getProperty("java.class.path"), source);
  }
}
