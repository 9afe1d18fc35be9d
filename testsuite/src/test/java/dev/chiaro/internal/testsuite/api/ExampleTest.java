package dev.chiaro.internal.testsuite.api;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.internal.testsuite.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs programs as a host would: compiled on their own, in a JVM without any flag. */
class ExampleTest {
  private static final Path DOCS = Path.of("..", "docs");
  private static final Path EXAMPLE = DOCS.resolve("examples/Embed.java");

  @Test
  void theManualShowsTheExampleAndWhatItPrints() throws IOException {
    String page = Files.readString(DOCS.resolve("embedding.md"));
    assertEquals(Files.readString(EXAMPLE), block(page, "java"));
    assertEquals(block(page, "text"), run(EXAMPLE));
  }

  @Test
  void withoutTheVectorModuleTheSystemSaysSo(@TempDir Path folder) throws IOException {
    String source = "void main() { IO.print(dev.chiaro.ShadingSystem.builder().build().tier()); }";
    assertEquals("LOOPS", run(Files.writeString(folder.resolve("Ask.java"), source)));
  }

  private static String block(String page, String language) {
    int start = page.indexOf('\n', page.indexOf("```" + language)) + 1;
    return page.substring(start, page.indexOf("```", start));
  }

  private static String run(Path source) {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    return Tools.run(java, "-cp", System.getProperty("java.class.path"), source);
  }
}
