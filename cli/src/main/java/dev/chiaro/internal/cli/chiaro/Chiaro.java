package dev.chiaro.internal.cli.chiaro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.internal.cli.Version;
import java.io.PrintStream;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code chiaro} command. */
@Command(
    name = "chiaro",
    description = "Compiles and runs shaders in Open Shading Language.",
    version = Version.LINE,
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT)
public final class Chiaro {
  private Chiaro() {}

  /** Returns the exit status: 0, or 2 for a wrong command line. Other failures are thrown. */
  public static int run(String[] args, PrintStream out, PrintStream err) {
    CommandLine line =
        new CommandLine(new Chiaro())
            .addSubcommand(new Shade(out, err))
            .addSubcommand(new Render(out, err))
            .addSubcommand(new Merge())
            .addSubcommand(new Emit(out, err))
            .addSubcommand(new Opt(out, err))
            .addSubcommand(new Preview(out))
            .addSubcommand(new TraceCommand(out, err))
            .addSubcommand(new ProfileCommand(out, err))
            .addSubcommand(new Lsp(out))
            .setCaseInsensitiveEnumValuesAllowed(true)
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
