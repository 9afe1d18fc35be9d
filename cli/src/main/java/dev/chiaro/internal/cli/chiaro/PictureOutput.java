package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.FileListener;
import dev.chiaro.ReportPrinter;
import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.texture.write.Band;
import dev.chiaro.internal.texture.write.Image;
import dev.chiaro.internal.texture.write.ImageFormat;
import dev.chiaro.internal.texture.write.SampleType;
import dev.chiaro.internal.texture.write.TileFile;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which picture a subcommand writes, or which tile of it. */
final class PictureOutput {
  /** The sample types that a user may ask for. */
  enum Depth {
    UINT8,
    UINT16,
    HALF,
    FLOAT;

    SampleType type() {
      return SampleType.valueOf(name());
    }
  }

  @Option(
      names = "-o",
      required = true,
      paramLabel = "IMAGE",
      description = "The picture to write: .png, .jpg, .tif or .exr.")
  private Path image = Path.of("");

  @Option(names = "--size", paramLabel = "WxH", description = "Its size (default: 512x512).")
  private String size = "512x512";

  @Option(
      names = "--depth",
      paramLabel = "TYPE",
      description = "uint8, uint16, half or float (default: float, or uint8 for PNG).")
  private Depth depth = Depth.FLOAT;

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
    if (ImageFormat.of(image) != ImageFormat.EXR && tile != null) {
      throw new DiagnosticException(
          "a tile's name must end in .exr; chiaro merge then writes any format");
    }
    files.output(image, "the picture");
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

  /** Refuses, before the work, a picture that the file's format cannot hold. */
  void requireRoom(Grid part, int channels) {
    ImageFormat.of(image).requireRoom(part.width(), part.height(), channels, depth.type(), image);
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
  void requireNoError(ReportPrinter printer) {
    if (printer.sawError()) {
      throw new DiagnosticException(
          "the shader reported errors, so \"" + image + "\" is not written");
    }
  }

  /**
   * Writes the rows of the {@link #part}, which hold floats.
   *
   * @param recipe the command line that made them; tiles that differ in it are not merged
   */
  void write(Image rows, Grid part, String recipe) {
    if (inputs == null) {
      ImageFormat.of(image).write(rows, depth.type(), image);
    } else {
      TileFile.Frame frame =
          new TileFile.Frame(
              part.width(), part.height(), rows.channels(), false, depth.type(), recipe);
      new TileFile(image, band(), frame, inputs.digests()).write(rows);
    }
  }
}
