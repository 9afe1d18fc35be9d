package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.lowering.color.ColorConfig;
import dev.chiaro.internal.lowering.color.WorkingSpace;
import dev.chiaro.internal.lowering.group.ColorSystem;
import dev.chiaro.internal.runtime.ShadingOptions;
import dev.chiaro.internal.texture.write.Band;
import dev.chiaro.internal.texture.write.Encoding;
import dev.chiaro.internal.texture.write.ImageFormat;
import dev.chiaro.internal.texture.write.ImageSpec;
import dev.chiaro.internal.texture.write.RowSink;
import dev.chiaro.internal.texture.write.SampleType;
import dev.chiaro.internal.texture.write.TileFile;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code chiaro merge}. */
@Command(
    name = "merge",
    description = "Joins the tiles of a frame into the picture that one run would have made.",
    footer = {"  chiaro merge part*.exr -o frame.png"},
    sortOptions = false)
final class Merge implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "TILE", description = "All the tiles, in any order.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "-o",
      required = true,
      paramLabel = "IMAGE",
      description = "The picture to write: .png, .jpg, .tif, .tx or .exr.")
  private Path image = Path.of("");

  @Mixin private PictureFormat format = new PictureFormat();

  private final PrintStream err;

  Merge(PrintStream err) {
    this.err = err;
  }

  @Override
  public Integer call() {
    ImageFormat kind = ImageFormat.of(image);
    List<TileFile> tiles = files.stream().map(TileFile::open).toList();
    requireWholeFrame(tiles);
    requireSameInputs(tiles);
    CommandFiles used = new CommandFiles();
    files.forEach(used::source);
    used.output(image, "the picture");
    TileFile.Frame frame = tiles.getFirst().frame();
    SampleType type =
        format.type(frame.depth() == SampleType.INT32 ? SampleType.FLOAT : frame.depth());
    ImageSpec spec = format.spec(image, frame.width(), frame.height(), List.of(layer(tiles)), type);
    try (RowSink sink = kind.open(image, spec)) {
      tiles.stream()
          .sorted(Comparator.comparingInt(file -> file.tile().index()))
          .forEach(file -> file.readInto(sink));
      sink.finish();
      sink.commit();
    }
    return 0;
  }

  /** Release 0.1.0 took all that it wrote for colour in Rec.709, and its tiles do not say. */
  private ImageSpec.Layer layer(List<TileFile> tiles) {
    TileFile.Frame frame = tiles.getFirst().frame();
    TileFile.Meaning meaning =
        tiles.stream()
            .map(TileFile::meaning)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(new TileFile.Meaning("Rec709", false));
    Encoding encoding =
        meaning.workingSpace().isEmpty()
            ? Encoding.DATA
            : format.colors(
                workingSpace(meaning.workingSpace()),
                image,
                "",
                frame.recipe().startsWith("render "));
    return new ImageSpec.Layer("", frame.channels(), meaning.hasAlpha(), encoding);
  }

  /** The tiles name a colour system, or a space of the config that they were made with. */
  private static WorkingSpace workingSpace(String name) {
    ShadingOptions options = new ShadingOptions();
    options.setAll(System.getenv().getOrDefault("OSL_OPTIONS", ""));
    boolean isSystem = ColorSystem.named(name) != null;
    if (isSystem) {
      options.set("colorspace", name);
    }
    WorkingSpace working = options.colors();
    ColorConfig config = working.config();
    if (!isSystem && (config == null || !config.working().equals(name))) {
      throw new DiagnosticException(
          "the tiles are in the space \""
              + name
              + "\" of a color config; merge them with the same OCIO and OSL_OPTIONS");
    }
    return working;
  }

  private static void requireWholeFrame(List<TileFile> tiles) {
    TileFile first = tiles.getFirst();
    Map<Integer, TileFile> byIndex = new HashMap<>();
    for (TileFile file : tiles) {
      if (!file.frame().equals(first.frame()) || file.tile().count() != first.tile().count()) {
        throw new DiagnosticException(
            "the tiles are of different frames: " + describe(first) + ", but " + describe(file));
      }
      TileFile twin = byIndex.put(file.tile().index(), file);
      if (twin != null) {
        throw new DiagnosticException(
            "\"" + twin.path() + "\" and \"" + file.path() + "\" are both tile " + file.tile());
      }
    }
    int count = first.tile().count();
    for (int index = 1; index <= count; index++) {
      if (!byIndex.containsKey(index)) {
        int others = count - byIndex.size() - 1;
        throw new DiagnosticException(
            "tile "
                + new Band(index, count)
                + " is missing"
                + (others > 0 ? ", with " + others + " more" : ""));
      }
    }
  }

  /** Tiles may have read different files, so they must agree on those that they share. */
  private void requireSameInputs(List<TileFile> tiles) {
    Map<String, TileFile> firstUsers = new HashMap<>();
    for (TileFile tile : tiles) {
      for (Map.Entry<String, String> input : tile.inputs().entrySet()) {
        TileFile other = firstUsers.putIfAbsent(input.getKey(), tile);
        if (other != null && !input.getValue().equals(other.inputs().get(input.getKey()))) {
          throw new DiagnosticException(
              "the tiles are of different frames: \""
                  + other.path()
                  + "\" and \""
                  + tile.path()
                  + "\" differ in "
                  + input.getKey());
        }
      }
    }
    for (TileFile tile : tiles) {
      if (tile.inputs().isEmpty() && !firstUsers.isEmpty()) {
        String doubt =
            "\""
                + tile.path()
                + "\" is of an earlier release, so its inputs cannot be compared with the others'";
        err.print(Problem.warning(null, doubt).render());
      }
    }
  }

  private static String describe(TileFile file) {
    return "\"" + file.path() + "\" is " + file.tile() + " of (" + file.frame() + ")";
  }
}
