package dev.chiaro.internal.texture.file;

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
          TiffPage.BITS,
          TiffPage.COMPRESSION,
          TiffPage.FILL_ORDER,
          TiffPage.SAMPLES,
          TiffPage.PLANAR,
          TiffPage.PREDICTOR,
          TiffPage.EXTRA_SAMPLES,
          TiffPage.SAMPLE_FORMAT,
          TiffPage.SUBSAMPLING);

  /** The kinds of value in a tag, by their numbers in a file. */
  private static final int SHORT = 3;

  private static final int LONG = 4;
  private static final int BYTES = 7;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Field(int type, long... values) {
    int size() {
      return values.length * (type == LONG ? 4 : type == SHORT ? 2 : 1);
    }
  }

  private final TiffPage page;
  private final PixelArea block;
  private final int thickness;
  private final long decodedBytes;
  private final long[] offsets;
  private final long[] lengths;
  private final Map<Integer, Field> coding = new TreeMap<>();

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
    int samples = page.number(TiffPage.SAMPLES, 1);
    layers = page.number(TiffPage.PLANAR, 1) == 2 ? samples : 1;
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
        page.number(TiffPage.COMPRESSION, 1) == ZIP
            && page.number(TiffPage.BITS, 1) == Byte.SIZE
            && page.number(TiffPage.PREDICTOR, 1) == DIFFERENCES
            && page.photometric() != TiffPage.Y_CB_CR
            && page.number(TiffPage.FILL_ORDER, 1) == 1
            && layers == 1;
    CODING.forEach(tag -> coding.put(tag, new Field(SHORT, page.numbers(tag))));
    coding.put(TiffPage.JPEG_TABLES, new Field(BYTES, page.numbers(TiffPage.JPEG_TABLES)));
    coding.values().removeIf(field -> field.values.length == 0);
    if (page.isSigned()) {
      // The bits are to come back as they are stored, and get their sign afterwards.
      coding.remove(TiffPage.SAMPLE_FORMAT);
    }
    // A palette's indices and inverted greys are to come back as they are stored.
    boolean isGrey = page.photometric() <= 1 || page.photometric() == TiffPage.PALETTE;
    coding.put(TiffPage.PHOTOMETRIC, new Field(SHORT, isGrey ? 1 : page.photometric()));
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
    int samples = page.number(TiffPage.SAMPLES, 1);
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
    Map<Integer, Field> fields = new TreeMap<>(coding);
    fields.put(TiffPage.WIDTH, new Field(LONG, block.width()));
    fields.put(TiffPage.HEIGHT, new Field(LONG, rows));
    fields.put(TiffPage.STRIP_ROWS, new Field(LONG, rows));
    fields.put(TiffPage.STRIP_OFFSETS, new Field(LONG, starts));
    fields.put(TiffPage.STRIP_LENGTHS, new Field(LONG, sizes));

    int end = directory + 6 + 12 * fields.size();
    int size = end + fields.values().stream().mapToInt(Field::size).sum();
    // The decoder refuses a file under 1/512 of its pixels' size, which a flat colour can be.
    ByteBuffer file = ByteBuffer.allocate(Math.max(size, (int) (decodedBytes / 100)));
    file.order(stream.getByteOrder());
    file.putShort((short) (file.order() == ByteOrder.BIG_ENDIAN ? 0x4d4d : 0x4949));
    file.putShort((short) 42).putInt(directory);
    for (int layer = 0; layer < layers; layer++) {
      stream.seek(offsets[index + layer * step]);
      stream.readFully(file.array(), (int) starts[layer], (int) sizes[layer]);
    }
    writeDirectory(file.position(directory), fields, end);
    return file.array();
  }

  /** Values that do not fit their entry go from {@code end} on. */
  private static void writeDirectory(ByteBuffer file, Map<Integer, Field> fields, int end) {
    int spare = end;
    file.putShort((short) fields.size());
    for (Map.Entry<Integer, Field> entry : fields.entrySet()) {
      Field field = entry.getValue();
      file.putShort(entry.getKey().shortValue()).putShort((short) field.type);
      int next = file.putInt(field.values.length).position() + 4;
      if (field.size() > 4) {
        file.putInt(spare).position(spare);
        spare += field.size();
      }
      for (long value : field.values) {
        switch (field.type) {
          case LONG -> file.putInt((int) value);
          case SHORT -> file.putShort((short) value);
          default -> file.put((byte) value);
        }
      }
      file.position(next);
    }
  }
}
