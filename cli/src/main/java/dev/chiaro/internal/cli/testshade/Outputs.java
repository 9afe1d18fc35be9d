package dev.chiaro.internal.cli.testshade;

import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.cli.image.Image;
import dev.chiaro.internal.cli.image.ImageFormat;
import dev.chiaro.internal.cli.image.SampleType;
import dev.chiaro.internal.cli.testshade.CommandLine.Use;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.lower.group.GroupSpec;
import dev.chiaro.internal.frontend.lower.group.ShadeOps;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.frontend.text.Conversion;
import dev.chiaro.internal.runtime.group.GroupBuilder;
import dev.chiaro.internal.runtime.group.ParameterRef;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The outputs that {@code -o} asks for: marks them in the group, then prints or writes them. */
final class Outputs {
  private static final String NO_FILE = "null";

  private record Request(String name, String file, ParameterRef parameter) {}

  private record Output(Request request, Picture picture) {}

  private final List<Use> flags;
  private final boolean print;
  private final @Nullable SampleType sampleType;
  private final List<Request> requests = new ArrayList<>();
  private final List<Output> outputs = new ArrayList<>();
  private final IdentityHashMap<Master, Boolean> effects = new IdentityHashMap<>();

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
  void markIn(GroupBuilder group, PrintStream out) {
    for (Use use : flags) {
      List<ParameterRef> found = new ArrayList<>(group.find(use.bytes(0)));
      found.removeIf(parameter -> group.symbol(parameter).kind() != SymbolKind.OUTPUT_PARAM);
      if (found.isEmpty()) {
        continue;
      }
      // The name marks every layer that has it, and so makes each run. Only the last is read, so
      // marking the others matters only where they have effects.
      for (ParameterRef parameter : found) {
        if (parameter.equals(found.getFirst())
            || effects.computeIfAbsent(group.master(parameter.layer()), Outputs::hasEffects)) {
          group.addOutput(parameter);
        }
      }
      String file = use.text(1);
      if (!file.equals(NO_FILE)) {
        out.println("Output " + use.text(0) + " to " + file);
      }
      if (print ? Picture.canShow(group.symbol(found.getFirst()).type()) : !file.equals(NO_FILE)) {
        requests.add(
            new Request(
                ByteStrings.decode(group.symbol(found.getFirst()).name()), file, found.getFirst()));
      }
    }
  }

  private static boolean hasEffects(Master master) {
    for (Op op : master.ops()) {
      for (int arg = 0; arg < op.argCount(); arg++) {
        if (op.writes(arg) && master.symbol(op.arg(arg)).kind() == SymbolKind.GLOBAL) {
          return true;
        }
      }
      if (ShadeOps.hasEffect(op.name())) {
        return true;
      }
    }
    return false;
  }

  /** Makes the pictures that shading must fill, and refuses now what could not be written later. */
  List<Picture> createPictures(GroupSpec group, Grid grid, CommandFiles files) {
    List<Picture> pictures = new ArrayList<>();
    for (Request request : requests) {
      if (!print) {
        var _ = ImageFormat.of(Path.of(request.file));
        String layer = ByteStrings.decode(group.layer(request.parameter.layer()).name());
        files.output(Path.of(request.file), "the output " + layer + "." + request.name);
      }
      pictures.add(new Picture(group, request.parameter, grid));
      outputs.add(new Output(request, pictures.getLast()));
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
        text.append("  ").append(output.request.name).append(" :");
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
      ImageFormat.of(file).write(image, sampleType != null ? sampleType : own, file);
    }
  }
}
