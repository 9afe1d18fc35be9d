package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.Backend;
import dev.chiaro.LayerParameter;
import dev.chiaro.ReportPrinter;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.cli.WritableFolders;
import dev.chiaro.internal.cli.grid.Deadline;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridShader;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.cli.grid.SquareScene;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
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
      paramLabel = "NAME",
      description = "wide (the default), scalar, vectors, bytecode, cuda or optix.")
  private Backend backend = Backend.WIDE;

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
    ShadingSystem system =
        writable.allowIn(input.newSystem(image.listener(), err)).backend(backend).build();
    ShaderGroup.Builder builder = input.load(system, image.listener(), err);
    LayerParameter shown =
        output != null ? ShaderInput.find(builder, output) : defaultOutput(builder);
    Picture picture = new Picture(shown, grid);
    image.requireRoom(grid, picture.image().channels());
    image.ifTile(inputs -> inputs.options(system));
    image.ifTile(inputs -> inputs.group(builder));
    ShaderGroup group = builder.output(shown).build();
    ReportPrinter printer = system.newPrinter(out, err);
    Deadline.run(
        timeout.seconds(),
        cancellation -> {
          try (Progress progress = new Progress(err, "Shading")) {
            GridShader shader =
                new GridShader(
                    group,
                    new SquareScene(grid),
                    List.of(picture),
                    threads,
                    report -> progress.interrupt(() -> printer.accept(report)),
                    cancellation);
            progress.follow(shader::progress);
            shader.shade();
          }
        });
    image.requireNoError(printer);
    Main.requireWritten(out);
    system.savePointClouds();
    image.write(
        picture.image().toFloats(),
        grid,
        "shade " + input.recipe() + (output == null ? "" : " --output " + output));
    return 0;
  }

  private static LayerParameter defaultOutput(ShaderGroup.Builder group) {
    List<LayerParameter> outputs = Picture.candidates(group);
    if (outputs.isEmpty()) {
      throw new DiagnosticException(
          "shader '"
              + group.shader(group.layerCount() - 1).name()
              + "' has no output parameter that holds numbers");
    }
    return outputs.getFirst();
  }
}
