package dev.chiaro.internal.texture.file;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.awt.image.DataBufferByte;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;

/**
 * Decodes the tiles or the strips of a TIFF page. TwelveMonkeys cannot read one tile of a page, and
 * knows no volumes. So each block is shown to it as a small file of its own, in which the slices of
 * a volume's block lie one below the other.
 */
final class TiffBlocks {
  private static final TIFFImageReaderSpi READERS = new TIFFImageReaderSpi();
  private static final int HEADER = 8;

  // A compression and a predictor, by their numbers in a file.
  private static final int ZIP = 8;
  private static final int DIFFERENCES = 2;

  /** The tags that say how a block's bytes are coded. */
  private static final List<Integer> CODING =
      List.of(
          TIFF.TAG_BITS_PER_SAMPLE,
          TIFF.TAG_COMPRESSION,
          TIFF.TAG_FILL_ORDER,
          TIFF.TAG_SAMPLES_PER_PIXEL,
          TIFF.TAG_PLANAR_CONFIGURATION,
          TIFF.TAG_PREDICTOR,
          TIFF.TAG_EXTRA_SAMPLES,
          TIFF.TAG_SAMPLE_FORMAT,
          TIFF.TAG_JPEG_TABLES,
          TIFF.TAG_YCBCR_SUB_SAMPLING);

  private final TiffPage page;
  private final PixelArea block;
  private final int thickness;
  private final long decodedBytes;
  private final long[] offsets;
  private final long[] lengths;
  private final Map<Integer, long[]> coding = new TreeMap<>();

  /** How many arrays hold a block: one, or one for each channel. */
  private final int layers;

  /** What {@code maketx} writes by default. Setting up a reader takes longer than such a tile. */
  private final boolean isZippedBytes;

  TiffBlocks(TiffPage page, long fileLength) throws IOException {
    this.page = page;
    block = page.block();
    thickness = page.number(TiffPage.TILE_DEPTH, 1);
    offsets = page.blockOffsets();
    lengths = page.blockLengths();
    int samples = page.samples();
    layers = page.number(TIFF.TAG_PLANAR_CONFIGURATION, 1) == 2 ? samples : 1;
    if (block.size() == 0 || thickness == 0 || offsets.length != lengths.length) {
      throw new IOException("it is truncated or damaged");
    }
    for (int i = 0; i < offsets.length; i++) {
      if (offsets[i] + lengths[i] > fileLength) {
        throw new IOException(ImageFiles.TRUNCATED);
      }
    }
    decodedBytes = (long) ((double) block.size() * thickness * samples * page.format().bytes());
    ImageFiles.requireDecodable(decodedBytes);
    isZippedBytes =
        page.number(TIFF.TAG_COMPRESSION, 1) == ZIP
            && page.bits() == Byte.SIZE
            && page.number(TIFF.TAG_PREDICTOR, 1) == DIFFERENCES
            && page.photometric() != TiffPage.Y_CB_CR
            && page.number(TIFF.TAG_FILL_ORDER, 1) == 1
            && layers == 1;
    CODING.forEach(tag -> coding.put(tag, page.numbers(tag)));
    coding.values().removeIf(values -> values.length == 0);
    if (page.isSigned()) {
      // The bits are to come back as they are stored, and get their sign afterwards.
      coding.remove(TIFF.TAG_SAMPLE_FORMAT);
    }
    // A palette's indices and inverted greys are to come back as they are stored.
    boolean isGrey = page.photometric() <= 1 || page.photometric() == TiffPage.PALETTE;
    coding.put(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, new long[] {isGrey ? 1 : page.photometric()});
  }

  /** Gives an area of whole blocks, for each slice that shares its blocks with {@code slice}. */
  Map<Integer, Raster> decode(ImageInputStream stream, int slice, PixelArea unit)
      throws IOException {
    int across = Math.ceilDiv(page.size().width(), block.width());
    int down = Math.ceilDiv(page.size().height(), block.height());
    int first = slice / thickness * thickness;
    Map<Integer, Raster> slices = new TreeMap<>();
    for (int y = unit.y(); y < unit.bottom(); y += block.height()) {
      int rows = page.isTiled() ? block.height() : Math.min(block.height(), unit.bottom() - y);
      for (int x = unit.x(); x < unit.right(); x += block.width()) {
        int index = (slice / thickness * down + y / block.height()) * across + x / block.width();
        Raster stack =
            isZippedBytes
                ? inflate(stream, index, rows * thickness)
                : read(asFile(stream, index, rows * thickness));
        for (int z = first; z < Math.min(first + thickness, page.depth()); z++) {
          Raster part = stack.createChild(0, (z - first) * rows, block.width(), rows, 0, 0, null);
          if (unit.width() <= block.width() && unit.height() <= rows) {
            slices.put(z, part);
          } else {
            slices.computeIfAbsent(
                z, _ -> stack.createCompatibleWritableRaster(unit.width(), unit.height()));
            ((WritableRaster) Objects.requireNonNull(slices.get(z)))
                .setRect(x - unit.x(), y - unit.y(), part);
          }
        }
      }
    }
    return slices;
  }

  private Raster inflate(ImageInputStream stream, int index, int rows) throws IOException {
    byte[] zipped = new byte[Math.toIntExact(lengths[index])];
    stream.seek(offsets[index]);
    stream.readFully(zipped);
    int samples = page.samples();
    int rowBytes = block.width() * samples;
    byte[] bytes = new byte[rowBytes * rows];
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(zipped))) {
      if (in.readNBytes(bytes, 0, bytes.length) < bytes.length) {
        throw new IOException(ImageFiles.TRUNCATED);
      }
    }
    for (int row = 0; row < bytes.length; row += rowBytes) {
      accumulate(bytes, row + samples, row + rowBytes, samples);
    }
    int[] bands = IntStream.range(0, samples).toArray();
    return Raster.createInterleavedRaster(
        new DataBufferByte(bytes, bytes.length),
        block.width(),
        rows,
        rowBytes,
        samples,
        bands,
        null);
  }

  private static void accumulate(byte[] differences, int from, int to, int step) {
    for (int i = from; i < to; i++) {
      differences[i] += differences[i - step];
    }
  }

  private Raster read(byte[] file) throws IOException {
    ImageReader reader = READERS.createReaderInstance(null);
    try (ImageInputStream in = new ByteArrayImageInputStream(file)) {
      reader.setInput(in);
      // read() clamps floats, and only it turns luma and chroma into colour.
      return page.photometric() == TiffPage.Y_CB_CR
          ? reader.read(0).getRaster()
          : reader.readRaster(0, null);
    } finally {
      reader.dispose();
    }
  }

  private byte[] asFile(ImageInputStream stream, int index, int rows) throws IOException {
    long[] starts = new long[layers];
    long[] sizes = new long[layers];
    int step = offsets.length / layers;
    int directory = HEADER;
    for (int layer = 0; layer < layers; layer++) {
      starts[layer] = directory;
      sizes[layer] = lengths[index + layer * step];
      directory = Math.toIntExact(directory + sizes[layer]);
    }
    TiffDirectory tags = new TiffDirectory(stream.getByteOrder(), false);
    coding.forEach(
        (tag, values) ->
            tags.put(
                tag, tag == TIFF.TAG_JPEG_TABLES ? TIFF.TYPE_UNDEFINED : TIFF.TYPE_SHORT, values));
    tags.longs(TIFF.TAG_IMAGE_WIDTH, block.width());
    tags.longs(TIFF.TAG_IMAGE_HEIGHT, rows);
    tags.longs(TIFF.TAG_ROWS_PER_STRIP, rows);
    tags.places(TIFF.TAG_STRIP_OFFSETS, starts);
    tags.places(TIFF.TAG_STRIP_BYTE_COUNTS, sizes);
    byte[] fields = tags.bytes(directory, false);
    int size = directory + fields.length;
    // The decoder refuses a file under 1/512 of its pixels' size, which a flat colour can be.
    ByteBuffer file = ByteBuffer.allocate(Math.max(size, (int) (decodedBytes / 100)));
    file.order(stream.getByteOrder());
    file.putShort((short) (file.order() == ByteOrder.BIG_ENDIAN ? 0x4d4d : 0x4949));
    file.putShort((short) 42).putInt(directory);
    for (int layer = 0; layer < layers; layer++) {
      stream.seek(offsets[index + layer * step]);
      stream.readFully(file.array(), (int) starts[layer], (int) sizes[layer]);
    }
    return file.put(directory, fields).array();
  }
}
