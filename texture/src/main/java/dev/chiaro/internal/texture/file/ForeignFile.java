package dev.chiaro.internal.texture.file;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file that the machine's OpenImageIO reads for us. A flat image comes as a temporary TIFF. */
final class ForeignFile implements ImageFile {
  /** The formats that are handed on, by OpenImageIO's names. */
  enum Format {
    OPENVDB("OpenVDB", "vdb", " BDV"),
    PTEX("Ptex", "ptx", "Ptex"),
    DPX("DPX", "dpx", "SDPX", "XPDS"),
    PSD("PSD", "psd", "8BPS"),
    CINEON("Cineon", "cin", "\200*_\327", "\327_*\200"),
    GIF("GIF", "gif", "GIF8"),
    IFF("Maya IFF", "iff", "FOR4"),
    JPEG2000("JPEG 2000", "jp2", "\0\0\0\f", "\377O\377Q"),
    PNM("PNM", "pnm", "P2", "P3", "P5", "P6", "PF", "Pf"),
    SGI("SGI", "sgi", "\1\332");

    private final String title;
    private final String extension;

    @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
    private final List<String> starts;

    Format(String title, String extension, String... starts) {
      this.title = title;
      this.extension = extension;
      this.starts = List.of(starts);
    }

    /** The format of a file that starts with these bytes, or null. */
    static @Nullable Format of(String start) {
      return Stream.of(values())
          .filter(format -> format.starts.stream().anyMatch(start::startsWith))
          .findFirst()
          .orElse(null);
    }
  }

  private static final String COPY = "copy.tif";

  private final Path path;
  private final Format format;
  private final List<ForeignHeader> headers = new ArrayList<>();
  private final List<Subimage> subimages;
  private @Nullable VoxelSpool voxels;

  ForeignFile(Path path, Format format) throws IOException {
    this.path = path;
    this.format = format;
    try (Oiiotool tool = tool()) {
      tool.run(
          List.of("-a", "--info:format=xml", "-v", tool.input()),
          line -> {
            if (ForeignHeader.startsAt(line)) {
              headers.add(new ForeignHeader());
            } else if (!headers.isEmpty()) {
              headers.getLast().add(line);
            }
          });
    }
    subimages = headers.stream().map(ForeignHeader::subimage).toList();
    if (subimages.isEmpty()) {
      throw new IOException("it has no pixels");
    }
  }

  private Oiiotool tool() throws IOException {
    return new Oiiotool(path, format.title, format.extension);
  }

  @Override
  public String format() {
    return format.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public List<Subimage> subimages() {
    return subimages;
  }

  @Override
  public void decode(int subimage, int plane, PixelArea unit, Sink sink) throws IOException {
    Subimage image = subimages.get(subimage);
    if (image.pyramid().depth() > 1) {
      sink.accept(
          plane, unit, RasterPixels.of(voxels().slice(subimage, plane), unit, image.channels()));
      return;
    }
    try (Oiiotool tool = tool()) {
      String steps =
          "%s --subimage %d --origin +0+0 --fullpixels --eraseattrib .* -d %s --scanline --compression none -o %s"
              .formatted(
                  tool.input(), subimage, image.format().name().toLowerCase(Locale.ROOT), COPY);
      tool.run(List.of(steps.split(" ", 0)), _ -> {});
      TiffFile copy = new TiffFile(tool.output(COPY));
      if (copy.subimages().getFirst().channels() != image.channels()) {
        throw new IOException("OpenImageIO cannot hand on its channels");
      }
      copy.decode(0, 0, unit, sink);
    }
  }

  private VoxelSpool voxels() throws IOException {
    if (voxels == null) {
      try (Oiiotool tool = tool()) {
        voxels = new VoxelSpool(headers, tool);
      }
    }
    return voxels;
  }
}
