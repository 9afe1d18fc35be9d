package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.image.Image;
import dev.chiaro.internal.cli.image.ImageFormat;
import dev.chiaro.internal.cli.image.SampleType;
import dev.chiaro.internal.cli.image.Tile;
import dev.chiaro.internal.cli.image.TileFile;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.runtime.JournalPrinter;
import dev.chiaro.internal.runtime.OutputFile;
import java.nio.file.Path;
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

  /** The frame and the rows that are wanted. It checks the flags, so call it before the work. */
  Grid part() {
    if (ImageFormat.of(image) != ImageFormat.EXR && tile != null) {
      throw new DiagnosticException(
          "a tile's name must end in .exr; chiaro merge then writes any format");
    }
    OutputFile.checkFolder(image);
    Grid frame = Grid.parse(size);
    int height = frame.height();
    Tile band = band();
    if (tile != null && band.count() > height) {
      throw new DiagnosticException(
          "cannot split " + height + " rows into " + band.count() + " tiles");
    }
    return frame.band(band.firstRow(height), band.rows(height));
  }

  private Tile band() {
    Tile band = tile == null ? Tile.WHOLE : Tile.parse(tile);
    if (band == null) {
      throw new DiagnosticException(
          "--tile needs I/N with I from 1 to N, such as 3/8, not '" + tile + "'");
    }
    return band;
  }

  /** Refuses to go on to the writing if a shader has reported an error. */
  void requireNoError(JournalPrinter printer) {
    if (printer.sawError()) {
      throw new DiagnosticException(
          "the shader reported errors, so \"" + image + "\" is not written");
    }
  }

  /**
   * Writes the rows of the {@link #part}.
   *
   * @param recipe what else decides the picture; tiles that differ in it are not merged
   */
  void write(Image rows, String recipe) {
    if (tile == null) {
      ImageFormat.of(image).write(rows, depth.type(), image);
    } else {
      TileFile.write(rows, band(), part().height(), depth.type(), recipe, image);
    }
  }
}
