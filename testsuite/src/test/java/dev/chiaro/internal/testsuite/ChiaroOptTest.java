package dev.chiaro.internal.testsuite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.testsuite.Harness.Result;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChiaroOptTest {
  private static final String TWICE =
      """
      chiaro-ir 1 pointers opaque

      @u = input float
      @out = output float

      define entry @main() {
        %0: float = load float, @u
        %1: float = fmul %0, %0
        %2: float = fmul %0, %0
        %3: float = sqrt %0
        %4: float = fadd %1, %2
        store float, @out, %4
        return
      }
      """;

  @TempDir static Path tables;
  @TempDir Path folder;

  static List<Path> shaders() throws IOException {
    return Exports.corpus(tables);
  }

  private Path file() {
    return folder.resolve("my input.ir");
  }

  private Result opt(String text, String... flags) throws IOException {
    Files.writeString(file(), text);
    return Harness.command(
        "chiaro",
        Stream.concat(Stream.of("opt", file().toString()), Stream.of(flags))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @MethodSource("shaders")
  void emittedTextComesBackUnchanged(Path shader) throws IOException {
    for (String flags : List.of("--pointers opaque", "--pointers typed --wide 8")) {
      String text = Exports.emit(shader, "--format ir " + flags);
      assertEquals(new Result(0, text), opt(text));
    }
  }

  @Test
  void readsStandardInputAndWritesAFile() throws IOException {
    InputStream real = System.in;
    System.setIn(
        new ByteArrayInputStream(("\ufeff" + TWICE.replace("\n", "\r\n")).getBytes(UTF_8)));
    try {
      assertEquals(
          new Result(0, ""), Harness.command("chiaro", "opt", "-", "-o", file().toString()));
    } finally {
      System.setIn(real);
    }
    assertEquals(TWICE, Files.readString(file()));
  }

  @Test
  void runsPassesAndPrintsAfterThoseNamed() throws IOException {
    String text =
        opt(TWICE, "--passes=function(gvn,dce)", "--print-after=gvn", "--verify-each").text();
    String between = text.substring(0, text.indexOf("chiaro-ir"));
    String last = text.substring(between.length());
    assertTrue(between.startsWith("; after gvn\n") && between.contains("sqrt"), text);
    assertFalse(text.contains("after dce"));
    assertTrue(last.contains("fadd %1, %1") && !last.contains("sqrt"), text);
  }

  @Test
  void bisectingSkipsTheLaterPasses() throws IOException {
    String text = opt(TWICE, "--passes=gvn,dce", "--bisect=1").text();
    assertTrue(
        text.startsWith("bisect: running 1: gvn on @main\nbisect: skipping 2: dce on @main\n"),
        text);
    assertTrue(text.contains("fadd %1, %1") && text.contains("sqrt"), text);
  }

  @Test
  void timesEachPass() throws IOException {
    Result result = opt(TWICE, "--passes=gvn,dce", "--time-passes", "-o", file() + ".out");
    assertEquals("gvn\ndce\ntotal\n", result.text().replaceAll(" *[0-9.]+ ms +", ""));
  }

  @Test
  void eachListedPassRunsAsItIsListed() throws IOException {
    List<String> lines = Harness.command("chiaro", "opt", "--list-passes").text().lines().toList();
    assertTrue(lines.size() > 15);
    for (String line : lines) {
      Result result =
          opt(TWICE, "--verify-each", "--passes=" + line.substring(0, line.indexOf(' ')));
      assertTrue(result.status() == 0 && result.text().contains("fadd"), result.text());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --passes=gvn,cse | pipeline 'gvn,cse', column 5: unknown pass 'cse'
          --passes=widen,widen | FILE: 'main' is wide already
          --print-after=cse | --print-after: unknown pass 'cse'
          --bisect=-1 | --bisect takes a count of 0 or more, not -1
          """)
  void aMistakeIsNamed(String flag, String message) throws IOException {
    String line = "error: " + message.replace("FILE", file().toString()) + "\n";
    assertEquals(new Result(1, line), opt(TWICE, flag));
  }

  @Test
  void aBrokenRuleHasItsPlace() throws IOException {
    assertEquals(
        new Result(1, file() + ":12:3: error: wrong address space: input memory is read-only\n"),
        opt(TWICE.replace("float, @out", "float, @u")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-O0 --pointers opaque", "--pointers typed --wide 4"})
  void damagedTextIsReadOrRefusedWithAPlace(String flags) throws IOException {
    String real = Exports.emit(Harness.resource("export/indexed.osl"), flags);
    Random random = new Random(11);
    int refused = 0;
    for (int round = 0; round < 300; round++) {
      String damaged = damage(real, random);
      Result result = opt(damaged);
      if (result.status() != 0) {
        String placed = Pattern.quote(file().toString()) + ":\\d+:\\d+: error: [^\n]+\n";
        assertTrue(result.text().matches(placed), result.text() + damaged);
        refused++;
      }
    }
    assertTrue(refused > 200, "the damage must matter");
  }

  private static String damage(String text, Random random) {
    String boundary = List.of("", "(?<=[ ,(\n])", "(?<=\n)").get(random.nextInt(3));
    List<String> pieces = new ArrayList<>(List.of(text.split(boundary, -1)));
    int place = random.nextInt(pieces.size());
    switch (random.nextInt(5)) {
      case 0 -> pieces.remove(place);
      case 1 -> pieces.subList(place, pieces.size()).clear();
      case 2 -> pieces.set(place, pieces.get(random.nextInt(pieces.size())));
      case 3 -> pieces.add(place, Character.toString(random.nextInt(300)));
      default -> Collections.swap(pieces, place, random.nextInt(pieces.size()));
    }
    return String.join("", pieces);
  }
}
