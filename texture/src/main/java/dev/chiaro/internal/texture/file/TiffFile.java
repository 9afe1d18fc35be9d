package dev.chiaro.internal.texture.file;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import dev.chiaro.internal.runtime.image.ImageLayout.Pyramid;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A TIFF or {@code .tx} file, which TwelveMonkeys decodes a tile or a strip at a time. The pages of
 * a texture are its MIP levels, and those of any other file are its sub-images.
 */
final class TiffFile implements ImageFile {
  private final ReopeningStream stream;
  private final List<TiffPage> pages = new ArrayList<>();
  private final List<TiffBlocks> blocks = new ArrayList<>();
  private final List<Subimage> subimages = new ArrayList<>();

  TiffFile(Path path) throws IOException {
    stream = new ReopeningStream(path);
    try (stream) {
      CompoundDirectory directories = (CompoundDirectory) new TIFFReader().read(stream);
      for (int index = 0; index < directories.directoryCount(); index++) {
        TiffPage page = new TiffPage(directories.getDirectory(index));
        check(page);
        pages.add(page);
        blocks.add(new TiffBlocks(page, stream.length()));
      }
    }
    if (pages.isEmpty()) {
      throw new IOException(ImageFiles.TRUNCATED);
    }
    for (TiffPage page : pages.getFirst().isTexture() ? pages.subList(0, 1) : pages) {
      Pyramid flat = new Pyramid(page.size().width(), page.size().height(), page.depth(), 1, false);
      subimages.add(page.subimage(page.isTexture() && page.depth() == 1 ? levels(flat) : flat));
    }
  }

  private static void check(TiffPage page) throws IOException {
    if (page.isSigned() && !Set.of(8, 16, 32).contains(page.bits())) {
      throw new IOException("signed samples must have 8, 16 or 32 bits");
    } else if (page.bits() == 4 && page.samples() > 1) {
      throw new IOException("colour of 4 bits a channel is not supported");
    } else if (page.photometric() > TiffPage.Y_CB_CR) {
      throw new IOException(
          "its colour model, number " + page.photometric() + ", is not supported");
    }
  }

  /** The most pages that halve in turn, rounding either way. */
  private Pyramid levels(Pyramid flat) {
    Pyramid down = levels(flat, false);
    Pyramid up = levels(flat, true);
    return up.levels() > down.levels() ? up : down;
  }

  private Pyramid levels(Pyramid flat, boolean roundsUp) {
    Pyramid all = flat.complete(roundsUp);
    int count = 1;
    while (count < Math.min(all.levels(), pages.size())
        && pages.get(count).size().equals(PixelArea.of(all.width(count), all.height(count)))
        && pages.get(count).channels() == pages.getFirst().channels()) {
      count++;
    }
    return flat.withLevels(count, roundsUp);
  }

  @Override
  public String format() {
    return "tiff";
  }

  @Override
  public List<Subimage> subimages() {
    return subimages;
  }

  private int pageIndex(int subimage, int plane) {
    return subimages.get(subimage).pyramid().depth() > 1 ? subimage : subimage + plane;
  }

  @Override
  public PixelArea unit(int subimage, int plane, PixelArea wanted) {
    TiffPage page = pages.get(pageIndex(subimage, plane));
    return wanted.inBlocks(page.block(), page.size());
  }

  @Override
  public void decode(int subimage, int plane, PixelArea unit, Sink sink) throws IOException {
    int index = pageIndex(subimage, plane);
    TiffPage page = pages.get(index);
    int slice = page.depth() > 1 ? plane : 0;
    try (stream) {
      blocks
          .get(index)
          .decode(stream, slice, unit)
          .forEach(
              (z, raster) ->
                  sink.accept(
                      plane + z - slice,
                      unit,
                      pixels(page, subimages.get(subimage), raster, unit)));
    }
  }

  private static Pixels pixels(TiffPage page, Subimage image, Raster raster, PixelArea unit) {
    if (page.photometric() == TiffPage.PALETTE) {
      return RasterPixels.indexed(raster, unit, page.palette(), 3);
    }
    float white = page.holdsFloats() ? 1 : (float) (Math.pow(2, page.bits()) - 1);
    Pixels pixels =
        page.isSigned()
            ? RasterPixels.signed(raster, unit, page.bits())
            : RasterPixels.of(raster, unit, white);
    if (page.photometric() == TiffPage.WHITE_IS_ZERO) {
      return RasterPixels.inverted(pixels, image.channels());
    } else if (page.photometric() == TiffPage.INKS) {
      return RasterPixels.fromInks(pixels, raster.getNumBands());
    }
    return page.needsAssociating()
        ? RasterPixels.associated(pixels, image, (color, alpha) -> color * alpha)
        : pixels;
  }
}
