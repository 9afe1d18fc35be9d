package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.internal.cli.BackendKind;
import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.cli.WritableFolders;
import dev.chiaro.internal.cli.grid.Deadline;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridShader;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.cli.grid.SquareScene;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.lower.group.GroupSpec;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.JournalPrinter;
import dev.chiaro.internal.runtime.ShadingOptions;
import dev.chiaro.internal.runtime.group.GroupBuilder;
import dev.chiaro.internal.runtime.group.ParameterRef;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code chiaro shade}. */
@Command(
    name = "shade",
    description = "Shades the unit square and writes one output as a picture.",
    footer = {
      "  chiaro shade marble.osl -o marble.png",
      "  chiaro shade floor.oslgroup -o floor.exr --size 2048x2048 --param squares=8"
    },
    sortOptions = false)
final class Shade implements Callable<Integer> {
  @Mixin private PictureOutput image = new PictureOutput();

  @Option(
      names = "--output",
      paramLabel = "NAME",
      description = "The output to show (default: the last layer's Cout, or else its first color).")
  private @Nullable String output;

  @Mixin private ShaderInput input = new ShaderInput();
  @Mixin private WritableFolders writable = new WritableFolders();

  @Option(
      names = "--backend",
      paramLabel = "wide|scalar|cuda|optix",
      description = "How to run it (default: wide).")
  private BackendKind backend = BackendKind.WIDE;

  @Option(
      names = "--threads",
      paramLabel = "COUNT",
      description = "Threads to shade on (default: one for each core).")
  private int threads;

  @Mixin private TimeLimit timeout = new TimeLimit();

  private final PrintStream out;
  private final PrintStream err;

  Shade(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  @Override
  public Integer call() {
    Grid grid = image.part();
    ShadingOptions options = input.options(writable.access(image.listener()), err);
    GroupBuilder builder = input.load(options, err);
    ParameterRef shown =
        output != null ? ShaderInput.find(builder, output) : defaultOutput(builder);
    builder.addOutput(shown);
    GroupSpec spec = builder.build();
    Picture picture = new Picture(spec, shown, grid);
    image.requireRoom(grid, picture.image().channels());
    image.ifTile(inputs -> inputs.options(options));
    image.ifTile(inputs -> inputs.group(spec));
    CompiledGroup group = CompiledGroup.compile(spec, options, backend.create());

    JournalPrinter printer = new JournalPrinter(out, err, options);
    Deadline.run(
        timeout.seconds(),
        cancellation -> {
          try (Progress progress = new Progress(err, "Shading")) {
            GridShader shader =
                new GridShader(
                    group,
                    new SquareScene(spec, grid),
                    List.of(picture),
                    threads,
                    entry -> progress.interrupt(() -> printer.print(entry)),
                    cancellation);
            progress.follow(shader::progress);
            shader.shade();
          }
        });
    image.requireNoError(printer);
    Main.requireWritten(out);
    group.pointClouds().save();
    image.write(
        picture.image().toFloats(),
        grid,
        "shade " + input.recipe() + (output == null ? "" : " --output " + output));
    return 0;
  }

  private static ParameterRef defaultOutput(GroupBuilder group) {
    int last = group.layerCount() - 1;
    Master master = group.master(last);
    List<Symbol> outputs = Picture.candidates(master);
    if (outputs.isEmpty()) {
      throw new DiagnosticException(
          "shader '" + master.name() + "' has no output parameter that holds numbers");
    }
    return new ParameterRef(last, master.indexOf(outputs.getFirst().name()));
  }
}
