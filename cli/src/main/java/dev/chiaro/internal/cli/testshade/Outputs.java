package dev.chiaro.internal.cli.testshade;

import dev.chiaro.DataType;
import dev.chiaro.LayerParameter;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.bytes.Conversion;
import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.cli.testshade.CommandLine.Use;
import dev.chiaro.internal.lowering.color.WorkingSpace;
import dev.chiaro.internal.texture.write.Encoding;
import dev.chiaro.internal.texture.write.Image;
import dev.chiaro.internal.texture.write.ImageFormat;
import dev.chiaro.internal.texture.write.SampleType;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The outputs that {@code -o} asks for: marks them in the group, then prints or writes them. */
final class Outputs {
  private static final String NO_FILE = "null";

  private record Request(String file, LayerParameter parameter) {}

  private record Output(Request request, Picture picture, Encoding encoding) {}

  private final List<Use> flags;
  private final boolean print;
  private final @Nullable SampleType sampleType;
  private final List<Request> requests = new ArrayList<>();
  private final List<Output> outputs = new ArrayList<>();
  private final Map<Shader, Boolean> effects = new HashMap<>();

  Outputs(CommandLine line) {
    flags =
        line.has(Flag.OUTPUT)
            ? line.all(Flag.OUTPUT)
            : List.of(new Use(Flag.OUTPUT, "-o", List.of("Cout", NO_FILE)));
    print = line.has(Flag.PRINT);
    sampleType = line.sampleType();
  }

  /** Whether all that is asked for is one output that goes to no file. */
  boolean isOneUnwritten() {
    return flags.size() == 1 && flags.getFirst().text(1).equals(NO_FILE);
  }

  /**
   * Marks and announces the outputs. Scripts name outputs that may be absent, so those are skipped.
   */
  void markIn(ShaderGroup.Builder group, PrintStream out) {
    for (Use use : flags) {
      List<LayerParameter> found = new ArrayList<>(group.find(use.text(0)));
      found.removeIf(
          parameter -> !parameter.parameter().isOutput() || parameter.type().components() == 0);
      if (found.isEmpty()) {
        continue;
      }
      // The name marks every layer that has it, and so makes each run. Only the last is read, so
      // marking the others matters only where they have effects.
      for (LayerParameter parameter : found) {
        if (parameter.equals(found.getFirst())
            || effects.computeIfAbsent(group.shader(parameter.layerIndex()), Shader::hasEffects)) {
          group.output(parameter);
        }
      }
      String file = use.text(1);
      if (!file.equals(NO_FILE)) {
        out.println("Output " + use.text(0) + " to " + file);
      }
      if (print ? Picture.canShow(found.getFirst().type()) : !file.equals(NO_FILE)) {
        requests.add(new Request(file, found.getFirst()));
      }
    }
  }

  /** Makes the pictures that shading must fill, and refuses now what could not be written later. */
  List<Picture> createPictures(Grid grid, CommandFiles files, WorkingSpace colors) {
    List<Picture> pictures = new ArrayList<>();
    for (Request request : requests) {
      Encoding encoding = Encoding.DATA;
      if (!print) {
        // As in the reference, all that goes to a PNG or a JPEG counts as colour.
        ImageFormat format = ImageFormat.of(Path.of(request.file));
        if (format.isForScreens() || request.parameter.type().equals(DataType.COLOR)) {
          encoding = Encoding.usual(colors, format);
        }

        files.output(Path.of(request.file), "the output " + request.parameter);
      }
      pictures.add(new Picture(request.parameter, grid));
      outputs.add(new Output(request, pictures.getLast(), encoding));
    }
    return pictures;
  }

  void print(Grid grid, PrintStream out) {
    for (int pixel = 0; pixel < grid.points(); pixel++) {
      StringBuilder text =
          new StringBuilder(
              "Pixel (" + pixel % grid.width() + ", " + pixel / grid.width() + "):\n");
      for (Output output : outputs) {
        Image image = output.picture.image();
        text.append("  ").append(output.request.parameter.parameter().name()).append(" :");
        for (int channel = 0; channel < image.channels(); channel++) {
          text.append(' ')
              .append(
                  image.holdsInts()
                      ? Integer.toString(image.intPlane(channel)[pixel])
                      : Conversion.GENERAL.format(image.floatPlane(channel)[pixel]));
        }
        text.append('\n');
      }
      out.print(text);
    }
  }

  void write() {
    for (Output output : outputs) {
      Image image = output.picture.image();
      Path file = Path.of(output.request.file);
      SampleType own = image.holdsInts() ? SampleType.INT32 : SampleType.FLOAT;
      ImageFormat.of(file)
          .write(image, sampleType != null ? sampleType : own, output.encoding, file);
    }
  }
}
