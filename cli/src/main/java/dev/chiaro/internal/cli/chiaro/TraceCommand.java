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
import dev.chiaro.internal.renderer.Renderer;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.Settings;
import dev.chiaro.internal.renderer.trace.FirstHit;
import dev.chiaro.internal.tools.probe.Trace;
import java.io.PrintStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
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

  @Option(
      names = "--render",
      description = "Follows the pixel's first hit in chiaro render, as it does for any scene.")
  private boolean isRendered;

  @Mixin private RenderSubject subject = new RenderSubject();
  @Mixin private OutputNames outputs = new OutputNames();
  @Mixin private RunInput input = new RunInput();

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
    boolean renders = isRendered || subject.isAskedFor(input);
    ShadingSystem.Builder setup =
        renders
            ? input.configure(Renderer.newSystem(), files, err)
            : input.newSystem(files, err).backend(Backend.BYTECODE);
    ShadingSystem system = setup.build();
    ReportPrinter printer = system.newPrinter(out, err);
    if (renders) {
      Settings settings =
          new Settings(grid.width(), grid.height()).jitter(false).given(input.given);
      Scene scene = subject.read(input, system, settings, files, err, _ -> {});
      Deadline.run(
          input.timeout,
          cancellation -> {
            FirstHit hit =
                new Renderer(scene, settings, cancellation, printer)
                    .firstHit(point % grid.width(), point / grid.width());
            follow(
                hit.group()
                    .orElseThrow(
                        () ->
                            new DiagnosticException(
                                "pixel " + pixel + " shows nothing that is shaded")),
                hit::shade);
          });
    } else {
      follow(
          input.load(system, files, err),
          group ->
              Deadline.run(
                  input.timeout,
                  cancellation ->
                      new GridShader(
                              group,
                              new SquareScene(grid, input.given),
                              List.of(),
                              1,
                              printer,
                              cancellation)
                          .shade(point, point + 1)));
    }
    if (printer.sawError()) {
      return 1;
    }
    system.savePointClouds();
    return 0;
  }

  private void follow(ShaderGroup.Builder builder, Consumer<ShaderGroup> shade) {
    Trace trace =
        new Trace(
            outputs.markIn(builder),
            name -> only.isEmpty() || only.contains(name),
            Math.max(0, limit),
            out);
    ShaderGroup group = trace.compile();
    try {
      shade.accept(group);
    } finally {
      trace.finish();
    }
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
