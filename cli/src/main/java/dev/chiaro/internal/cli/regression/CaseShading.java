package dev.chiaro.internal.cli.regression;

import dev.chiaro.Cancellation;
import dev.chiaro.Global;
import dev.chiaro.LayerParameter;
import dev.chiaro.Report;
import dev.chiaro.ReportPrinter;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.cli.grid.SquareScene;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.lowering.color.WorkingSpace;
import dev.chiaro.internal.renderer.MaterialBall;
import dev.chiaro.internal.renderer.Renderer;
import dev.chiaro.internal.renderer.scene.GivenValues;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.Settings;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.texture.write.Encoding;
import dev.chiaro.internal.texture.write.Image;
import dev.chiaro.internal.texture.write.ImageFormat;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes the results of one group, as {@code chiaro shade} and {@code chiaro render} would. */
final class CaseShading {
  private static final int BALL_SAMPLES = 4;

  private final Runner.Loader loader;
  private final Runner.Loaded flat;
  private final Cancellation cancellation;
  private final Set<String> errors = new LinkedHashSet<>();

  CaseShading(Runner.Loader loader, Cancellation cancellation) {
    this.loader = loader;
    this.cancellation = cancellation;
    flat = loader.load(false);
  }

  /** Whether it has an output that makes a flat picture, and that a PNG file holds whole. */
  boolean suitsPng() {
    return Picture.candidates(flat.group()).stream()
        .findFirst()
        .filter(output -> output.type().components() == 1 || output.type().isTriple())
        .isPresent();
  }

  /** Whether it is seen only on the ball: it has no numbers to show, but closures or a shape. */
  boolean isMaterial() {
    if (!Picture.candidates(flat.group()).isEmpty()) {
      return false;
    }
    Set<Global> written = flat.group().build().needs().globalsWritten();
    return written.contains(Global.CI)
        || written.contains(Global.P)
        || outputs().anyMatch(output -> output.type().holdsClosures());
  }

  private Stream<LayerParameter> outputs() {
    ShaderGroup.Builder group = flat.group();
    return group.parameters(group.layerCount() - 1).stream()
        .filter(found -> found.parameter().isOutput());
  }

  /** A line for each output at each point, and then what the shaders printed and warned of. */
  List<String> values(Grid grid) {
    List<LayerParameter> outputs = outputs().filter(it -> Picture.canShow(it.type())).toList();
    StringBuilder printed = new StringBuilder();
    List<Image> pictures = shade(outputs, grid, printed);
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < outputs.size(); i++) {
      Image image = pictures.get(i);
      for (int point = 0; point < grid.points(); point++) {
        StringBuilder line = new StringBuilder(outputs.get(i).parameter().name());
        line.append(" at " + point % grid.width() + "," + point / grid.width() + " =");
        for (int channel = 0; channel < image.channels(); channel++) {
          line.append(' ')
              .append(
                  image.holdsInts()
                      ? Integer.toString(image.intPlane(channel)[point])
                      : Float.toString(image.floatPlane(channel)[point]));
        }
        lines.add(line.toString());
      }
    }
    printed.toString().lines().forEach(line -> lines.add("> " + line));
    return lines;
  }

  /** The output that {@code chiaro shade} would show, or else the ball. */
  Image picture(Grid grid) {
    List<LayerParameter> outputs = Picture.candidates(flat.group());
    if (outputs.isEmpty()) {
      Runner.Loaded lit = loader.load(true);
      Scene ball = new MaterialBall(lit.system(), lit.group()).scene();
      Settings settings = new Settings(grid.width(), grid.height()).samples(BALL_SAMPLES);
      float[][] planes =
          new Renderer(ball, settings, cancellation, reportsOf(lit.system(), new StringBuilder()))
              .render();
      finish(lit.system());
      return Image.of(grid.width(), planes);
    }
    return shade(outputs.subList(0, 1), grid, new StringBuilder()).getFirst().toFloats();
  }

  /** How a file of that format stores the {@link #picture}. */
  Encoding encoding(ImageFormat format) {
    WorkingSpace colors = Internals.get().options(flat.system()).colors();
    List<LayerParameter> outputs = Picture.candidates(flat.group());
    return outputs.isEmpty()
        ? Encoding.rendered(colors, format)
        : Encoding.ofOutput(outputs.getFirst().type(), colors, format);
  }

  private List<Image> shade(List<LayerParameter> outputs, Grid grid, StringBuilder printed) {
    ShaderGroup.Builder builder = flat.system().newGroup(flat.group());
    outputs.forEach(builder::output);
    List<Image> pictures =
        new SquareScene(grid, GivenValues.NONE)
            .draw(builder.build(), outputs, reportsOf(flat.system(), printed), cancellation);
    finish(flat.system());
    return pictures;
  }

  /** The printer drops repeats, and does the work of {@code fprintf}. */
  private Consumer<Report> reportsOf(ShadingSystem system, StringBuilder printed) {
    ReportPrinter printer =
        system.newPrinter(
            new PrintStream(OutputStream.nullOutputStream()),
            complaint -> {
              if (complaint.kind() == Report.Kind.WARNING) {
                printed.append("warning: " + complaint.text().stripTrailing() + "\n");
              } else if (errors.size() < Runner.MOST_DETAILS) {
                errors.add(complaint.text().stripTrailing());
              }
            });
    return report -> {
      synchronized (this) {
        printed.append(report.kind() == Report.Kind.PRINT ? report.text() : "");
        printer.accept(report);
      }
    };
  }

  private void finish(ShadingSystem system) {
    if (!errors.isEmpty()) {
      throw new DiagnosticException("the shader reported: " + String.join("\n", errors));
    }
    system.savePointClouds();
  }
}
