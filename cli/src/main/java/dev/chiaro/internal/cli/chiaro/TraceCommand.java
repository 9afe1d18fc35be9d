package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.Backend;
import dev.chiaro.ReportPrinter;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.cli.WritableFolders;
import dev.chiaro.internal.cli.grid.Deadline;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridShader;
import dev.chiaro.internal.cli.grid.SquareScene;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.tools.probe.Trace;
import java.io.PrintStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code chiaro trace}. */
@Command(
    name = "trace",
    description =
        "Lists one pixel's assignments, and the first line that made a NaN or an infinity.",
    footer = {
      "  chiaro trace marble.osl --pixel 200,120",
      "  chiaro trace marble.osl --pixel 3,3 --size 8x8 --only Cout"
    },
    sortOptions = false)
final class TraceCommand implements Callable<Integer> {
  @Option(
      names = "--pixel",
      required = true,
      paramLabel = "X,Y",
      description = "The pixel, from 0,0 at the top left.")
  private String pixel = "";

  @Option(
      names = "--size",
      paramLabel = "WxH",
      description = "The picture's size (default: 512x512).")
  private String size = "512x512";

  @Option(names = "--only", paramLabel = "NAME", description = "Lists only variables of this name.")
  private Set<String> only = new HashSet<>();

  @Option(
      names = "--limit",
      paramLabel = "COUNT",
      description = "The most assignments to list (default: 10000).")
  private long limit = 10_000;

  @Mixin private OutputNames outputs = new OutputNames();
  @Mixin private ShaderInput input = new ShaderInput();
  @Mixin private HostValues given = new HostValues();
  @Mixin private WritableFolders writable = new WritableFolders();

  @Mixin private TimeLimit timeout = new TimeLimit();

  private final PrintStream out;
  private final PrintStream err;

  TraceCommand(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  @Override
  public Integer call() {
    Grid grid = Grid.parse(size);
    int point = point(grid);
    CommandFiles files = new CommandFiles();
    ShadingSystem system =
        writable.allowIn(input.newSystem(files, err)).backend(Backend.BYTECODE).build();
    ShaderGroup.Builder builder = outputs.markIn(input.load(system, files, err));
    Trace trace =
        new Trace(builder, name -> only.isEmpty() || only.contains(name), Math.max(0, limit), out);
    ShaderGroup group = trace.compile();
    ReportPrinter printer = system.newPrinter(out, err);
    try {
      Deadline.run(
          timeout.seconds(),
          cancellation ->
              new GridShader(
                      group, new SquareScene(grid, given), List.of(), 1, printer, cancellation)
                  .shade(point, point + 1));
    } finally {
      trace.finish();
    }
    if (printer.sawError()) {
      return 1;
    }
    system.savePointClouds();
    return 0;
  }

  private int point(Grid grid) {
    Matcher parts = Pattern.compile("([0-9]{1,9}), ?([0-9]{1,9})").matcher(pixel);
    if (!parts.matches()) {
      throw new DiagnosticException(
          "--pixel needs a column and a row such as 200,120, not '" + pixel + "'");
    }
    int x = Integer.parseInt(parts.group(1));
    int y = Integer.parseInt(parts.group(2));
    if (x >= grid.width() || y >= grid.height()) {
      throw new DiagnosticException("pixel " + pixel + " lies outside a picture of size " + size);
    }
    return y * grid.width() + x;
  }
}
