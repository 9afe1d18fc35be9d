package dev.chiaro.internal.cli.chiaro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.internal.cli.Version;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code chiaro} command. */
@Command(
    name = "chiaro",
    description = "Compiles and runs shaders in Open Shading Language.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  chiaro shade marble.osl -o marble.png",
      "  chiaro preview marble.osl",
      "  chiaro trace --help"
    },
    version = Version.LINE,
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT)
public final class Chiaro {
  /** In the order of the help. */
  public static final List<String> SUBCOMMANDS =
      List.of(
          "shade",
          "render",
          "merge",
          "preview",
          "trace",
          "profile",
          "test",
          "lsp",
          "emit",
          "opt",
          "completion");

  private Chiaro() {}

  private static Callable<Integer> subcommand(String name, PrintStream out, PrintStream err) {
    return switch (name) {
      case "shade" -> new Shade(out, err);
      case "render" -> new Render(out, err);
      case "merge" -> new Merge(err);
      case "preview" -> new Preview(out);
      case "trace" -> new TraceCommand(out, err);
      case "profile" -> new ProfileCommand(out, err);
      case "test" -> new TestCommand(out, err);
      case "lsp" -> new Lsp(out);
      case "emit" -> new Emit(out, err);
      case "opt" -> new Opt(out, err);
      case "completion" -> new Completion(out);
      default -> throw new IllegalArgumentException(name);
    };
  }

  /** Returns the exit status: 0, or 2 for a wrong command line. Other failures are thrown. */
  public static int run(String[] args, PrintStream out, PrintStream err) {
    CommandLine line = new CommandLine(new Chiaro());
    // Reading a subcommand's annotations takes time, so only what may be needed is added.
    boolean needsOne =
        args.length > 0 && SUBCOMMANDS.contains(args[0]) && !args[0].equals("completion");
    for (String name : needsOne ? List.of(args[0]) : SUBCOMMANDS) {
      line.addSubcommand(subcommand(name, out, err));
    }
    line.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setOut(new PrintWriter(out, true, UTF_8))
        .setErr(new PrintWriter(err, true, UTF_8));
    try {
      return new CommandLine.RunLast().execute(line.parseArgs(args));
    } catch (ParameterException e) {
      err.println("error: " + e.getMessage());
      UnmatchedArgumentException.printSuggestions(e, err);
      err.println("Try '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
      return CommandLine.ExitCode.USAGE;
    } catch (CommandLine.ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
