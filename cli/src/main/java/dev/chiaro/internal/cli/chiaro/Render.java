package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.Cancellation;
import dev.chiaro.Report;
import dev.chiaro.ReportPrinter;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.ImageReport;
import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.cli.grid.Deadline;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.lowering.color.WorkingSpace;
import dev.chiaro.internal.renderer.MaterialBall;
import dev.chiaro.internal.renderer.Renderer;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.Settings;
import dev.chiaro.internal.renderer.trace.PictureLayers;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.texture.write.Encoding;
import dev.chiaro.internal.texture.write.Image;
import dev.chiaro.internal.texture.write.ImageSpec;
import dev.chiaro.internal.texture.write.RowSink;
import dev.chiaro.internal.texture.write.SampleType;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code chiaro render}. */
@Command(
    name = "render",
    description = "Path-traces a scene (FILE.xml), or a material on a ball under studio light.",
    footer = {
      "  chiaro render marble.osl -o ball.png",
      "  chiaro render scene.xml -o part3.exr --samples 256 --tile 3/8"
    },
    sortOptions = false)
final class Render implements Callable<Integer> {
  @Option(
      names = "-o",
      required = true,
      paramLabel = "IMAGE",
      description = "The picture to write: .png, .jpg, .tif, .tx or .exr.")
  private Path image = Path.of("");

  @Mixin private PictureOutput picture = new PictureOutput();

  @Option(
      names = "--samples",
      paramLabel = "COUNT",
      description = "Paths for each pixel (default: what the scene says, or else 32).")
  private @Nullable Integer samples;

  @Option(
      names = "--layer",
      paramLabel = "NAME",
      split = ",",
      description =
          "Also writes alpha, or as a layer of an EXR file albedo, normal or a shader's output.")
  private List<String> layers = new ArrayList<>();

  @Mixin private RenderSubject subject = new RenderSubject();
  @Mixin private RunInput input = new RunInput();
  @Mixin private MachineFlags machine = new MachineFlags();

  private final PrintStream out;
  private final PrintStream err;

  Render(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  @Override
  public Integer call() {
    Grid part = picture.part();
    picture.declare(image, "the picture");
    ShadingSystem system =
        input
            .configure(Renderer.newSystem(), picture.listener(), err)
            .backend(machine.backend)
            .build();
    picture.ifTile(inputs -> inputs.options(system));

    Settings settings = new Settings(part.width(), part.height());
    // Alpha follows blue.
    layers.sort(Comparator.comparing(name -> !name.equals(Settings.ALPHA)));
    settings
        .samples(MaterialBall.USUAL_SAMPLES)
        .threads(machine.threads)
        .given(input.given)
        .layers(layers);
    Scene scene = subject.read(input, system, settings, picture.listener(), err, picture::ifTile);
    if (samples != null) {
      settings.samples(samples);
    }

    WorkingSpace colors = Internals.get().options(system).colors();
    Function<Path, RowSink> sinks =
        picture.prepare(
            image,
            part,
            layersOf(scene, settings, colors),
            picture.format().type(SampleType.FLOAT),
            colors,
            "render "
                + input.recipe()
                + " --samples "
                + settings.samples()
                + input.given.recipe()
                + subject.recipe()
                + (layers.isEmpty() ? "" : " --layer " + String.join(",", layers)));

    ReportPrinter printer = system.newPrinter(out, err);

    float[][] planes =
        Deadline.call(
            input.timeout, new Cancellation(), stop -> draw(scene, settings, part, stop, printer));
    out.print(machine.printsStatistics ? ImageReport.of(system) : "");
    Main.requireWritten(out);
    system.savePointClouds();
    if (layers.contains(Settings.ALPHA)) {
      divideByAlpha(planes);
    }
    sinks.apply(image).write(Image.of(part.width(), planes));
    return 0;
  }

  private List<ImageSpec.Layer> layersOf(Scene scene, Settings settings, WorkingSpace colors) {
    boolean hasAlpha = layers.contains(Settings.ALPHA);
    Encoding light = picture.format().colors(colors, image, "", true);
    List<ImageSpec.Layer> specs = new ArrayList<>();
    specs.add(new ImageSpec.Layer("", hasAlpha ? 4 : 3, hasAlpha, light));
    for (PictureLayers.Layer layer : new PictureLayers(scene, settings).list()) {
      if (!layer.name().equals(Settings.ALPHA)) {
        specs.add(new ImageSpec.Layer(layer.name(), layer.channels(), false, Encoding.DATA));
      }
    }
    return specs;
  }

  /** A pixel's light is already that of the part which is covered, and a writer wants it whole. */
  private static void divideByAlpha(float[][] planes) {
    for (int channel = 0; channel < 3; channel++) {
      for (int pixel = 0; pixel < planes[3].length; pixel++) {
        planes[channel][pixel] /= planes[3][pixel] > 0 ? planes[3][pixel] : 1;
      }
    }
  }

  private float[][] draw(
      Scene scene, Settings settings, Grid part, Cancellation cancellation, ReportPrinter printer) {
    try (Progress progress = new Progress(err, "Rendering")) {
      Consumer<Report> reports =
          report -> {
            progress.interrupt(() -> printer.accept(report));
            // No picture will be written, so a long render need not go on.
            PictureOutput.requireNoError(printer, image);
          };
      Renderer renderer = new Renderer(scene, settings, cancellation, reports);
      progress.follow(renderer::progress);
      float[][] planes = renderer.render(part.firstRow(), part.rows());
      renderer
          .warnings()
          .forEach(text -> progress.interrupt(() -> err.println("warning: " + text)));
      return planes;
    }
  }
}
