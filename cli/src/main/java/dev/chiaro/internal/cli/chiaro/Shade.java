package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.Cancellation;
import dev.chiaro.LayerParameter;
import dev.chiaro.ReportPrinter;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.ImageReport;
import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.cli.bake.AnimationFrame;
import dev.chiaro.internal.cli.bake.Bake;
import dev.chiaro.internal.cli.bake.BakeTarget;
import dev.chiaro.internal.cli.bake.BakedOutput;
import dev.chiaro.internal.cli.bake.Surface;
import dev.chiaro.internal.cli.grid.Deadline;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.lowering.color.WorkingSpace;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.texture.write.Encoding;
import dev.chiaro.internal.texture.write.ImageSpec;
import dev.chiaro.internal.texture.write.RowSink;
import dev.chiaro.internal.texture.write.SampleType;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code chiaro shade}. */
@Command(
    name = "shade",
    description = "Shades the unit square or a mesh, and writes outputs as pictures.",
    footer = {
      "  chiaro shade marble.osl -o marble.png",
      "  chiaro shade floor.oslgroup -o floor.exr --size 2048x2048 --param squares=8",
      "  chiaro shade wood.osl --mesh desk.obj -o 'desk.<UDIM>.tx' --supersample 2"
    },
    sortOptions = false)
final class Shade implements Callable<Integer> {
  @Option(
      names = "-o",
      required = true,
      paramLabel = "IMAGE",
      description =
          "A picture to write: .png, .jpg, .tif, .tx or .exr. Give one, or one for each --output. It may hold <OUTPUT>, <UDIM> and ####.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--output",
      paramLabel = "NAME[:OPTION]",
      description =
          "An output to write; may be repeated (default: the last layer's Cout, or else its first color). Options: color, data, signed, tangent, alpha=NAME, colorspace=NAME, or a depth.")
  private List<String> wanted = new ArrayList<>();

  @Mixin private PictureOutput image = new PictureOutput();
  @Mixin private BakeFlags where = new BakeFlags();

  @Mixin private RunInput input = new RunInput();
  @Mixin private MachineFlags machine = new MachineFlags();

  private final PrintStream out;
  private final PrintStream err;

  Shade(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  @Override
  public Integer call() {
    Grid grid = image.part();
    List<AnimationFrame> frames = where.frames();
    int side = where.side();
    ShadingSystem system = input.newSystem(image.listener(), err).backend(machine.backend).build();
    ShaderGroup.Builder builder = input.load(system, image.listener(), err);
    List<BakedOutput> outputs =
        wanted.isEmpty()
            ? List.of(BakedOutput.of(defaultOutput(builder)))
            : wanted.stream()
                .map(text -> BakedOutput.parse(text, name -> ShaderInput.find(builder, name)))
                .toList();
    List<BakeTarget> targets = BakeTarget.assign(names, outputs);
    Surface surface = where.surface(image.listener(), err);
    targets.forEach(target -> target.requireRoom(surface.tiles(), frames));
    WorkingSpace colors = Internals.get().options(system).colors();
    Map<Path, Function<Path, RowSink>> sinks = new HashMap<>();
    for (BakeTarget target : targets) {
      List<ImageSpec.Layer> layers = layers(target, colors);
      for (AnimationFrame frame : frames) {
        for (int tile : surface.tiles()) {
          Path file = target.file(frame, tile);
          image.declare(
              file,
              targets.size() == 1
                  ? "the picture"
                  : "the output " + target.outputs().getFirst().name());
          String recipe =
              "shade "
                  + input.recipe()
                  + (wanted.isEmpty()
                      ? ""
                      : " --output " + wanted.get(outputs.indexOf(target.outputs().getFirst())))
                  + input.given.recipe()
                  + where.recipe(frame, tile);
          sinks.put(file, image.prepare(file, grid, layers, type(target), colors, recipe));
        }
      }
    }
    image.ifTile(inputs -> inputs.options(system));
    image.ifTile(inputs -> inputs.group(builder));
    outputs.forEach(output -> output.parameters().forEach(builder::output));
    ShaderGroup group = builder.build();
    Bake.Plan plan = new Bake.Plan(surface, grid, targets, side, machine.threads, input.given);
    Deadline.run(
        input.timeout,
        cancellation ->
            bake(
                system,
                group,
                plan,
                frames,
                file -> Objects.requireNonNull(sinks.get(file)).apply(file),
                cancellation));
    out.print(machine.printsStatistics ? ImageReport.of(system) : "");
    return 0;
  }

  private List<ImageSpec.Layer> layers(BakeTarget target, WorkingSpace colors) {
    List<ImageSpec.Layer> layers = new ArrayList<>();
    for (BakedOutput output : target.outputs()) {
      Encoding encoding =
          output.kind() == BakedOutput.Kind.COLOR
              ? image.format().colors(colors, Path.of(target.pattern()), output.colorSpace(), false)
              : Encoding.DATA;
      layers.add(
          new ImageSpec.Layer(output.name(), output.channels(), output.alpha() != null, encoding));
    }
    return layers;
  }

  /** The layers of one file share the deepest that any of them asks for. */
  private SampleType type(BakeTarget target) {
    SampleType usual = image.format().type(SampleType.FLOAT);
    return Collections.max(
        target.outputs().stream()
            .map(output -> Objects.requireNonNullElse(output.depth(), usual))
            .toList());
  }

  /** The files of a frame take their places together, once all of them are whole. */
  private void bake(
      ShadingSystem system,
      ShaderGroup group,
      Bake.Plan plan,
      List<AnimationFrame> frames,
      Function<Path, RowSink> files,
      Cancellation cancellation) {
    ReportPrinter printer = system.newPrinter(out, err);
    List<Integer> tiles = plan.surface().tiles();
    try (Progress progress = new Progress(err, "Shading")) {
      Bake bake =
          new Bake(
              plan,
              group,
              report -> progress.interrupt(() -> printer.accept(report)),
              cancellation);
      progress.follow(() -> Math.min(1, bake.progress() / frames.size() / tiles.size()));
      for (AnimationFrame frame : frames) {
        List<RowSink> begun = new ArrayList<>();
        try {
          for (int tile : tiles) {
            plan.targets().forEach(target -> begun.add(files.apply(target.file(frame, tile))));
            List<RowSink> own = begun.subList(begun.size() - plan.targets().size(), begun.size());
            Path first = plan.targets().getFirst().file(frame, tile);
            bake.run(frame.time(), tile, own, () -> PictureOutput.requireNoError(printer, first));
            own.forEach(RowSink::finish);
          }
          Main.requireWritten(out);
          system.savePointClouds();
          begun.forEach(RowSink::commit);
        } finally {
          begun.forEach(RowSink::close);
        }
      }
    }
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
