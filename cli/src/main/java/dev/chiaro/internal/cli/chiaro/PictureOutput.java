package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.FileListener;
import dev.chiaro.ReportPrinter;
import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.lowering.color.WorkingSpace;
import dev.chiaro.internal.texture.write.Band;
import dev.chiaro.internal.texture.write.ImageFormat;
import dev.chiaro.internal.texture.write.ImageSpec;
import dev.chiaro.internal.texture.write.RowSink;
import dev.chiaro.internal.texture.write.SampleType;
import dev.chiaro.internal.texture.write.TileFile;
import dev.chiaro.internal.texture.write.TileWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The flags that say how large the pictures of a subcommand are, and which tile of them it writes.
 */
final class PictureOutput {

  @Option(names = "--size", paramLabel = "WxH", description = "Its size (default: 512x512).")
  private String size = "512x512";

  @Mixin private PictureFormat format = new PictureFormat();

  @Option(
      names = "--tile",
      paramLabel = "I/N",
      description = "Makes only band I of N, counted from 1, as a .exr file for chiaro merge.")
  private @Nullable String tile;

  private final CommandFiles files = new CommandFiles();

  /** Only a tile has these, as digests take time. */
  private @Nullable TileInputs inputs;

  /** The frame and the rows that are wanted. It checks the flags, so call it before the work. */
  Grid part() {
    if (tile != null && format.changesTheFile()) {
      throw new DiagnosticException(
          "a tile is stored plainly; give the flags for its color space, compression and levels to chiaro merge");
    }
    inputs = tile == null ? null : new TileInputs();
    Grid frame = Grid.parse(size);
    int height = frame.height();
    Band band = band();
    if (tile != null && band.count() > height) {
      throw new DiagnosticException(
          "cannot split " + height + " rows into " + band.count() + " tiles");
    }
    return frame.band(band.firstRow(height), band.rows(height));
  }

  PictureFormat format() {
    return format;
  }

  /** Refuses, before the work, a file that cannot be written. */
  void declare(Path file, String content) {
    if (ImageFormat.of(file) != ImageFormat.EXR && tile != null) {
      throw new DiagnosticException(
          "a tile's name must end in .exr; chiaro merge then writes any format");
    }
    files.output(file, content);
  }

  /** Must hear of each file that the picture is made from. */
  FileListener listener() {
    return new FileListener() {
      @Override
      public void source(Path file) {
        files.source(file);
      }

      @Override
      public void data(String name, List<Path> found) {
        files.data(name, found);
        ifTile(tileInputs -> tileInputs.data(name, found));
      }

      @Override
      public void written(Path file) {
        files.written(file);
      }
    };
  }

  /** Records what else a tile is made from. */
  void ifTile(Consumer<TileInputs> record) {
    if (inputs != null) {
      record.accept(inputs);
    }
  }

  private Band band() {
    Band band = tile == null ? Band.WHOLE : Band.parse(tile);
    if (band == null) {
      throw new DiagnosticException(
          "--tile needs I/N with I from 1 to N, such as 3/8, not '" + tile + "'");
    }
    return band;
  }

  /** Refuses to go on to the writing if a shader has reported an error. */
  static void requireNoError(ReportPrinter printer, Path image) {
    if (printer.sawError()) {
      throw new DiagnosticException(
          "the shader reported errors, so \"" + image + "\" is not written");
    }
  }

  /**
   * Checks that the files can hold a picture, and gives the means to begin one with the rows of the
   * {@link #part}.
   *
   * @param model one of the files, which all have its format
   * @param recipe the command line that makes them; tiles that differ in it are not merged
   */
  Function<Path, RowSink> prepare(
      Path model,
      Grid part,
      List<ImageSpec.Layer> layers,
      SampleType type,
      WorkingSpace working,
      String recipe) {
    ImageSpec spec = format.spec(model, part.width(), part.height(), layers, type);
    TileInputs tileInputs = inputs;
    if (tileInputs == null) {
      return file -> ImageFormat.of(file).open(file, spec);
    }
    ImageSpec.Layer layer = layers.getFirst();
    if (layers.size() > 1 || layer.encoding().transform() != null) {
      throw new DiagnosticException("a tile holds one output, in the working space");
    }
    var frame =
        new TileFile.Frame(part.width(), part.height(), spec.channels(), false, type, recipe);
    String space =
        working.config() != null && layer.encoding().isColor()
            ? layer.encoding().name()
            : working.system().spaceName();
    var meaning = new TileFile.Meaning(layer.encoding().isColor() ? space : "", layer.hasAlpha());
    return file ->
        new TileWriter(() -> new TileFile(file, band(), frame, tileInputs.digests(), meaning));
  }
}
