package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.Backend;
import dev.chiaro.ReportPrinter;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.cli.grid.Deadline;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridShader;
import dev.chiaro.internal.cli.grid.SquareScene;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.tools.probe.Profile;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code chiaro profile}. */
@Command(
    name = "profile",
    description = "Shows the cost of each layer and line, the use of lanes, and why values vary.",
    footer = {"  chiaro profile floor.oslgroup --top 5", "  chiaro profile marble.osl --why seam"},
    sortOptions = false)
final class ProfileCommand implements Callable<Integer> {
  @Option(
      names = "--size",
      paramLabel = "WxH",
      description = "The points to shade (default: 256x256).")
  private String size = "256x256";

  @Option(
      names = "--top",
      paramLabel = "COUNT",
      description = "The most rows in a table (default: 15).")
  private int top = 15;

  @Option(
      names = "--why",
      paramLabel = "NAME",
      description = "Times nothing, and says why variables of this name vary.")
  private List<String> variables = new ArrayList<>();

  @Option(
      names = "--seconds",
      paramLabel = "SECONDS",
      description = "How long to measure (default: 2).")
  private float seconds = 2;

  @Mixin private OutputNames outputs = new OutputNames();
  @Mixin private RunInput input = new RunInput();

  private final PrintStream out;
  private final PrintStream err;

  ProfileCommand(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  @Override
  public Integer call() {
    if (top < 1 || !(seconds >= 0)) {
      throw new DiagnosticException(
          top < 1 ? "--top needs at least 1" : "--seconds cannot be negative");
    }
    Grid grid = Grid.parse(size);
    CommandFiles files = new CommandFiles();
    ShadingSystem system = input.newSystem(files, err).backend(Backend.BYTECODE).build();
    Profile profile = new Profile(outputs.markIn(input.load(system, files, err)));
    if (!variables.isEmpty()) {
      profile.why(variables, out);
      return 0;
    }
    ShaderGroup group = profile.compile();
    ReportPrinter printer =
        system.newPrinter(
            new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8), err);
    Deadline.run(
        input.timeout,
        cancellation -> {
          GridShader shader =
              new GridShader(
                  group, new SquareScene(grid, input.given), List.of(), 1, printer, cancellation);
          Runnable pass =
              () -> {
                shader.shade();
                system.savePointClouds();
              };
          profile.measure(pass, Duration.ofNanos((long) (1e9 * seconds)));
        });
    profile.report(top, out);
    return printer.sawError() ? 1 : 0;
  }
}
