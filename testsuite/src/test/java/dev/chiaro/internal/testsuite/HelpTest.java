package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.cli.Version;
import dev.chiaro.internal.cli.chiaro.Chiaro;
import dev.chiaro.internal.cli.chiaro.Completion;
import dev.chiaro.internal.testing.Tools;
import dev.chiaro.internal.testsuite.Harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --version}, the examples of {@code --help}, and completion in a real Bash. */
class HelpTest {
  @Test
  void eachCommandGivesTheVersionOfThePom() throws IOException {
    assertTrue(
        Files.readString(Path.of("../pom.xml"))
            .contains("<artifactId>chiaro</artifactId>\n  <version>" + Version.NUMBER + "<"));
    for (String command :
        Stream.concat(Stream.of("chiaro"), Completion.DROP_INS.stream()).toList()) {
      assertEquals(new Result(0, Version.LINE + "\n"), Harness.command(command, "--version"));
    }
  }

  @Test
  void eachHelpHasExamplesWhoseFlagsItLists() {
    Completion.DROP_INS.forEach(HelpTest::checkExamples);
    Chiaro.SUBCOMMANDS.forEach(name -> checkExamples("chiaro", name));
    String overview = Harness.command("chiaro", "--help").text();
    Chiaro.SUBCOMMANDS.forEach(name -> assertTrue(overview.contains("\n  " + name + " "), name));
  }

  private static void checkExamples(String command, String... subcommand) {
    String help =
        Harness.command(
                command,
                Stream.concat(Stream.of(subcommand), Stream.of("--help")).toArray(String[]::new))
            .text();
    String[] parts = help.split("\nExamples:\n", 2);
    assertEquals(2, parts.length, help);
    assertTrue(parts[1].contains((command + " " + String.join(" ", subcommand)).strip()), help);
    List<String> flags = Completion.flagsOf(command, subcommand);
    Pattern.compile("(?<= )--?[a-z][\\w-]*")
        .matcher(parts[1])
        .results()
        .forEach(flag -> assertTrue(flags.contains(flag.group()), flag.group() + " in " + help));
  }

  @ParameterizedTest
  @CsvSource({
    "chiaro pre, preview",
    "chiaro trace --pi, --pixel",
    "chiaro shade --depth HA, HALF",
    "oslc -MM, -MMD -MM",
    "oslinfo --p, --param",
    "testshade --bat, --batched",
    "testrender --hel, --help"
  })
  void bashCompletes(String typed, String offered, @TempDir Path folder) throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("completion"), Harness.command("chiaro", "completion").text());
    String press =
        """
        source "$0"; COMP_LINE=$1; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        $(complete -p "$COMP_WORDS" | sed 's/.*-F \\([^ ]*\\).*/\\1/') 2>/dev/null; echo "${COMPREPLY[*]}"
        """;
    assertEquals(offered + "\n", Tools.run(Tools.packaged("bash"), "-c", press, script, typed));
  }
}
