package dev.chiaro.internal.testsuite.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.testsuite.Harness;
import dev.chiaro.internal.testsuite.Harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lanes, rows and reasons are exact. Of the times, only that they add up is tested. */
class ProfileTest {
  private static final Pattern ROW =
      Pattern.compile("(?m)^ *([0-9.]+)% +[0-9.]+ +([0-9]+)%  (\\S+)");

  @TempDir Path folder;

  @Test
  void lanesAreCountedInBranchesAndThinningLoops() throws IOException {
    String text =
        profile(
            """
            shader s(int never = 0, output float f = 0) {
              f = noise(P);
              if (u < 0.25) f += noise(2 * P);
              else
                f += noise(3 * P);
              for (float x = u; x < 1; x += 0.5)
                f += noise(x * P);
              if (never)
                f += noise(4 * P);
              float unused = 0;
              for (float x = u; x < 9; x += 0.5)
                unused += noise(x * P);
              if (mod(8 * u, 1) < 0.5)
                f += noise(5 * P);
            }
            """);
    Map<String, Integer> lanes = lanes(text);
    assertEquals(100, lanes.get("s.osl:2"));
    assertEquals(25, lanes.get("s.osl:3"));
    assertEquals(75, lanes.get("s.osl:5"));
    assertEquals(75, lanes.get("s.osl:7"));
    assertEquals(50, lanes.get("s.osl:14"));
    assertFalse(lanes.containsKey("s.osl:9") || lanes.containsKey("s.osl:12"), text);
    assertTrue(text.contains("\n  s.osl:3: the test <- the global u\n"), text);
  }

  @Test
  void layersShareTheCostAndLazyOnesRunOnPartOfTheLanes() {
    String text = run("../shaders/examples/floor.oslgroup").text();
    String layers = text.substring(0, text.indexOf("lanes  line"));
    assertEquals(Map.of("stone", 50, "plank", 50, "tiles", 100), lanes(layers));
    double sum =
        ROW.matcher(layers).results().mapToDouble(row -> Double.parseDouble(row.group(1))).sum();
    assertEquals(100, sum, 0.2);
  }

  @Test
  void aValueVariesThroughDataBranchesArraysAndServices() throws IOException {
    String source =
        """
        shader s(float k = 2 [[ int interactive = 1 ]], output float f = 0) {
          float same = sin(k);
          float near = v * same;
          float picked = 1;
          if (near > 0.5) picked = same;
          float after = picked * 3;
          float table[100]; table[int(k)] = near;
          float fetched = table[int(k + same)];
          float given = 0; getattribute("s", given);
          f = after + fetched + given;
        }
        """;
    assertEquals(
        """
        s.osl:2: same is uniform
        s.osl:6: after <- the test (line 5) <- near (line 3) <- the global v
        s.osl:8: fetched <- near (line 3) <- the global v
        s.osl:9: given <- the service 'attribute', which answers for each point
        """,
        profile(source, "--why", "same", "--why", "after", "--why", "fetched", "--why", "given"));
    assertEquals(
        new Result(1, "error: no code that can run assigns a variable called 'nothing'\n"),
        run(folder.resolve("s.osl").toString(), "--why", "nothing"));
  }

  private static Map<String, Integer> lanes(String text) {
    return ROW.matcher(text)
        .results()
        .collect(Collectors.toMap(row -> row.group(3), row -> Integer.valueOf(row.group(2))));
  }

  private String profile(String source, String... flags) throws IOException {
    Result result = run(Files.writeString(folder.resolve("s.osl"), source).toString(), flags);
    assertEquals(0, result.status(), result.text());
    return result.text();
  }

  private static Result run(String file, String... flags) {
    Stream<String> words =
        Stream.of("profile", file, "--size", "256x16", "--seconds", "0", "--top", "99");
    return Harness.command("chiaro", Stream.concat(words, Stream.of(flags)).toArray(String[]::new));
  }
}
