package dev.chiaro.internal.cli.chiaro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.internal.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code chiaro completion}. */
@Command(
    name = "completion",
    description = "Prints a script that completes all five commands in Bash and Zsh.",
    footer = "  source <(chiaro completion)")
public final class Completion implements Callable<Integer> {
  /** The commands that take the reference's flags. */
  public static final List<String> DROP_INS = List.of("oslc", "oslinfo", "testshade", "testrender");

  /** A line of help that describes a flag, and a flag in it. */
  private static final Pattern FLAG_LINE = Pattern.compile("(?m)^ {1,6}(-\\S.*?)(?: {2}|$)");

  private static final Pattern FLAG =
      Pattern.compile("(?:^|, )(-[IDU](?=[A-Z]{4})|--?\\w[\\w-]*+(?!\\.))");

  @Spec private @Nullable CommandSpec spec;

  private final PrintStream out;

  Completion(PrintStream out) {
    this.out = out;
  }

  @Override
  public Integer call() {
    out.print(AutoComplete.bash("chiaro", Objects.requireNonNull(spec).root().commandLine()));
    for (String command : DROP_INS) {
      out.printf(
          """

          _chiaro_%1$s() {
            local word=${COMP_WORDS[COMP_CWORD]}
            COMPREPLY=()
            if [[ $word == -* ]]; then COMPREPLY=($(compgen -W '%2$s' -- "$word")); fi
          }
          complete -o default -F _chiaro_%1$s %1$s
          """,
          command, String.join(" ", flagsOf(command)));
    }
    return 0;
  }

  /** The flags that the help of a command, or of a subcommand of it, lists. */
  public static List<String> flagsOf(String command, String... subcommand) {
    ByteArrayOutputStream help = new ByteArrayOutputStream();
    PrintStream stream = new PrintStream(help, true, UTF_8);
    Main.run(
        command,
        Stream.concat(Stream.of(subcommand), Stream.of("--help")).toArray(String[]::new),
        stream,
        stream);
    return FLAG_LINE
        .matcher(help.toString(UTF_8))
        .results()
        .flatMap(line -> FLAG.matcher(line.group(1)).results())
        .map(flag -> flag.group(1))
        .toList();
  }
}
