package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.lowering.color.WorkingSpace;
import dev.chiaro.internal.texture.write.Encoding;
import dev.chiaro.internal.texture.write.ImageFormat;
import dev.chiaro.internal.texture.write.ImageSpec;
import dev.chiaro.internal.texture.write.SampleType;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how a picture is stored. */
final class PictureFormat {
  /** The sample types that a user may ask for. */
  enum Depth {
    UINT8,
    UINT16,
    HALF,
    FLOAT
  }

  enum Compression {
    NONE,
    ZIP
  }

  @Option(
      names = "--depth",
      paramLabel = "TYPE",
      description = "uint8, uint16, half or float (default: float, or uint8 for PNG).")
  private @Nullable Depth depth;

  @Option(
      names = "--compression",
      paramLabel = "KIND",
      description = "none or zip, for TIFF and OpenEXR (default: zip with MIP levels, else none).")
  private @Nullable Compression compression;

  @Option(names = "--mipmap", description = "Writes tiles and MIP levels, as a .tx always has.")
  private boolean mipmap;

  @Option(
      names = "--colorspace",
      paramLabel = "NAME",
      description =
          "The space that colors are stored in (default: sRGB for PNG and JPEG, else the working space).")
  private String colorSpace = "";

  @Option(
      names = "--display",
      paramLabel = "NAME",
      description = "A display of the color config, for which colors are stored.")
  private String display = "";

  @Option(
      names = "--view",
      paramLabel = "NAME",
      description = "A view of that display, or of the default one.")
  private String view = "";

  SampleType type(SampleType usual) {
    return depth == null ? usual : SampleType.valueOf(depth.name());
  }

  /** Whether it asks for more than a depth, which is all that a tile can record. */
  boolean changesTheFile() {
    return compression != null || mipmap || !(colorSpace + display + view).isEmpty();
  }

  /**
   * How colours go into a file.
   *
   * @param own the space that their output asks for, or empty
   * @param isToLookAt whether a config's default view suits them, as it does a render and no map
   */
  Encoding colors(WorkingSpace working, Path file, String own, boolean isToLookAt) {
    boolean namesView = !(display + view).isEmpty();
    ImageFormat format = ImageFormat.of(file);
    if (namesView && !colorSpace.isEmpty()) {
      throw new DiagnosticException("--colorspace cannot go with --display or --view");
    } else if (!(own + colorSpace).isEmpty()) {
      return Encoding.named(working, own.isEmpty() ? colorSpace : own);
    }
    if (namesView) {
      return Encoding.viewed(working, display, view);
    }
    return isToLookAt ? Encoding.rendered(working, format) : Encoding.usual(working, format);
  }

  /** What the file is to hold. It is refused now if its format cannot. */
  ImageSpec spec(Path file, int width, int height, List<ImageSpec.Layer> layers, SampleType type) {
    boolean isTexture = mipmap || ImageFormat.namesTexture(file);
    boolean isZipped = compression == null ? isTexture : compression == Compression.ZIP;
    ImageSpec spec = new ImageSpec(width, height, layers, type, isZipped, isTexture);
    ImageFormat.of(file).requireRoom(spec, file);
    return spec;
  }
}
