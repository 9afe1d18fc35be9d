package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generated shaders and networks of the sizes that the manual promises give the right values. */
class LargeShadersTest {
  @TempDir Path folder;

  @Test
  void aHundredThousandLines() {
    String lines = "n += k;\nk ^= 5;\n".repeat(50_000);
    assertEquals(
        "125000\n225000",
        shadeTwoPoints("int n = 0, k = 1 + int(u);\n" + lines + "printf(\"%d\\n\", n);"));
  }

  @Test
  void aTableOfSixtyFourThousandEntries() {
    String entries =
        IntStream.range(0, 64_000).mapToObj(i -> "" + 3 * i).collect(Collectors.joining(",\n"));
    assertEquals(
        "15\n191997",
        shadeTwoPoints(
            "int t[64000] = {" + entries + "};\nprintf(\"%d\\n\", t[5 + int(u * 63994)]);"));
  }

  @Test
  void anElseIfChainOfAThousandBranches() {
    String chain =
        IntStream.range(0, 1000)
            .mapToObj(i -> "if (k == %d) n = %d;\nelse ".formatted(i, i * i))
            .collect(Collectors.joining());
    assertEquals(
        "9\n998001",
        shadeTwoPoints(
            "int n, k = 3 + int(u * 996);\n" + chain + "n = -1;\nprintf(\"%d\\n\", n);"));
  }

  @Test
  void aChainOfFiveThousandLayers() throws IOException {
    StringBuilder group = new StringBuilder("shader link l0;\n");
    for (int layer = 1; layer < 5000; layer++) {
      group.append("shader link l%d; connect l%d.out l%d.in;\n".formatted(layer, layer - 1, layer));
    }
    group.append("shader show end; connect l4999.out end.in;\n");
    Path file = Files.writeString(folder.resolve("chain.oslgroup"), group);
    Harness harness =
        new Harness(folder)
            .add("shader link(float in = 0, output float out = 0) { out = in + 1 + u; }")
            .add("shader show(float in = 0) { printf(\"%g\\n\", in); }");
    assertTrue(harness.shade("-g 2 1 --group " + file).endsWith("5000\n10000"));
  }

  /** What statements print where {@code u} is 0 and where it is 1. */
  private String shadeTwoPoints(String statements) {
    return new Harness(folder).body("-g 2 1", statements);
  }
}
