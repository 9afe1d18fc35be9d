package dev.chiaro.internal.texture.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.internal.lowering.color.Gamut;
import dev.chiaro.internal.runtime.OutputDraft;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Writes an OpenEXR file of halves or floats, in lines or in tiles with MIP levels. */
@SuppressWarnings(
    "ByteBufferBackingArray") // Every buffer comes from buffer(), so starts its array.
final class ExrEncoder implements Encoder {
  /**
   * Where rows lie in their frame.
   *
   * @param notes string attributes
   */
  record Placement(int firstRow, int frameHeight, Map<String, String> notes) {}

  static final int MAGIC = 20000630;

  // The version, and its flags.
  private static final int VERSION = 2;
  private static final int TILED = 0x200;
  private static final int LONG_NAMES = 0x400;

  private static final int LONGEST_SHORT_NAME = 31;
  private static final int LONGEST_LAYER_NAME = 200;
  private static final byte ZIP = 3;
  private static final int ZIP_ROWS = 16;

  /** The order of a file whose chunks lie in no order, as the tiles of different levels do here. */
  private static final byte RANDOM = 2;

  private final ImageSpec spec;
  private final Placement placement;
  private final OutputDraft draft;
  private final SampleType type;
  private final SortedMap<String, Integer> channels;
  private final int blockRows;

  /** The table of offsets, where it lies, and the index in it of each level's first chunk. */
  private final ByteBuffer table;

  private final long tablePlace;
  private final int[] firstChunks;

  ExrEncoder(ImageSpec spec, Placement placement, OutputDraft draft) {
    this.spec = spec;
    this.placement = placement;
    this.draft = draft;
    type = spec.type().bytes() <= 2 ? SampleType.HALF : SampleType.FLOAT;
    channels = channelsByName(spec.layers());
    blockRows = spec.isTexture() ? BAND : spec.isZipped() ? ZIP_ROWS : 1;
    firstChunks = new int[spec.levels() + 1];
    for (int level = 0; level < spec.levels(); level++) {
      firstChunks[level + 1] =
          firstChunks[level]
              + spec.blocksAcross(level) * Math.ceilDiv(spec.height(level), blockRows);
    }
    draft.append(header());
    tablePlace = draft.length();
    table = buffer(Math.multiplyExact(Long.BYTES, firstChunks[spec.levels()]));
    draft.append(table.array());
  }

  /** Why the format cannot hold the picture; empty if it can. */
  static String limit(ImageSpec spec) {
    for (ImageSpec.Layer layer : spec.layers()) {
      if (layer.encoding().isColor() && !layer.encoding().name().equals(spec.encoding().name())) {
        return "the colors of one file must be in one color space";
      } else if (spec.layers().size() > 1
          && layer.name().getBytes(UTF_8).length > LONGEST_LAYER_NAME) {
        return "a layer's name passes the limit of " + LONGEST_LAYER_NAME + " bytes";
      }
    }
    return "";
  }

  /** The format orders channels by name. Those of a lone layer go without the layer's. */
  static SortedMap<String, Integer> channelsByName(List<ImageSpec.Layer> layers) {
    SortedMap<String, Integer> channels = new TreeMap<>();
    for (ImageSpec.Layer layer : layers) {
      int count = layer.channels();
      String letters = count == 1 || (count == 2 && layer.hasAlpha()) ? "YA" : "RGBA";
      for (int i = 0; i < count; i++) {
        // Padded numbers keep the further channels in order.
        String name = i < 4 ? letters.substring(i, i + 1) : "channel" + padded(i, count);
        channels.put(layers.size() == 1 ? name : layer.name() + "." + name, channels.size());
      }
    }
    return channels;
  }

  private static String padded(int number, int limit) {
    String digits = Integer.toString(number);
    return "0".repeat(Integer.toString(limit - 1).length() - digits.length()) + digits;
  }

  @Override
  public void write(int level, int top, Image band) {
    byte[][] chunks = new byte[spec.blocksAcross(level) * Math.ceilDiv(band.height(), blockRows)][];
    Encoder.forEach(chunks.length, band, i -> chunks[i] = chunk(level, top, band, i));
    table.position(Long.BYTES * (firstChunks[level] + top / blockRows * spec.blocksAcross(level)));
    for (byte[] chunk : chunks) {
      table.putLong(draft.length());
      draft.append(chunk);
    }
  }

  private byte[] chunk(int level, int top, Image band, int index) {
    int left = spec.isTexture() ? index * BAND : 0;
    int first = spec.isTexture() ? 0 : index * blockRows;
    int rows = Math.min(blockRows, band.height() - first);
    int[] samples = new int[spec.isTexture() ? Math.min(BAND, band.width() - left) : band.width()];
    byte[] bytes = new byte[samples.length * type.bytes() * channels.size() * rows];
    for (int y = first, at = 0; y < first + rows; y++) {
      int from = y * band.width() + left;
      for (int channel : channels.values()) {
        type.encode(band, channel, from, from + samples.length, samples, 0, 1);
        type.pack(samples, bytes, at);
        at += samples.length * type.bytes();
      }
    }
    byte[] data = spec.isZipped() ? zip(bytes) : bytes;
    ByteBuffer chunk =
        spec.isTexture()
            ? buffer(20 + data.length).putInt(index).putInt(top / BAND).putInt(level).putInt(level)
            : buffer(8 + data.length).putInt(placement.firstRow + top + first);
    return chunk.putInt(data.length).put(data).array();
  }

  /**
   * The even bytes go before the odd, each as a step from the last. What would grow is kept plain.
   */
  private static byte[] zip(byte[] bytes) {
    byte[] steps = new byte[bytes.length];
    int last = 128;
    for (int at = 0, parity = 0; parity < 2; parity++) {
      for (int i = parity; i < bytes.length; i += 2) {
        steps[at++] = (byte) (bytes[i] - last + 128);
        last = bytes[i];
      }
    }
    byte[] zipped = Encoder.zip(steps);
    return zipped.length < bytes.length ? zipped : bytes;
  }

  @Override
  public void finish() {
    draft.patch(tablePlace, table.array());
  }

  private byte[] header() {
    ByteArrayOutputStream list = new ByteArrayOutputStream();
    int flags = spec.isTexture() ? TILED : 0;
    for (String name : channels.keySet()) {
      flags |= name.getBytes(UTF_8).length > LONGEST_SHORT_NAME ? LONG_NAMES : 0;
      list.writeBytes((name + '\0').getBytes(UTF_8));
      list.writeBytes(ints(type == SampleType.HALF ? 1 : 2, 0, 1, 1));
    }
    list.write(0);

    ByteArrayOutputStream header = new ByteArrayOutputStream();
    header.writeBytes(ints(MAGIC, VERSION | flags));
    int right = spec.width() - 1;
    put(header, "channels", "chlist", list.toByteArray());
    put(header, "compression", "compression", new byte[] {spec.isZipped() ? ZIP : 0});
    put(
        header,
        "dataWindow",
        "box2i",
        ints(0, placement.firstRow, right, placement.firstRow + spec.height() - 1));
    put(header, "displayWindow", "box2i", ints(0, 0, right, placement.frameHeight - 1));
    put(header, "lineOrder", "lineOrder", new byte[] {spec.isTexture() ? RANDOM : 0});
    put(header, "pixelAspectRatio", "float", floats(List.of(1f)));
    put(header, "screenWindowCenter", "v2f", floats(List.of(0f, 0f)));
    put(header, "screenWindowWidth", "float", floats(List.of(1f)));
    Gamut gamut = spec.encoding().gamut();
    // A file without chromaticities means those of Rec.709.
    if (gamut != null && !gamut.equals(Gamut.REC709)) {
      put(header, "chromaticities", "chromaticities", floats(gamut.chromaticities()));
    }
    Map<String, String> notes = new TreeMap<>(placement.notes);
    if (!spec.encoding().name().isEmpty()) {
      notes.put("oiio:ColorSpace", spec.encoding().name());
    }
    if (spec.isTexture()) {
      put(
          header,
          "tiles",
          "tiledesc",
          buffer(9).putInt(BAND).putInt(BAND).put(/* MIP levels */ (byte) 1).array());
      notes.put("wrapmodes", WRAP_MODES);
    }
    for (Map.Entry<String, String> note : notes.entrySet()) {
      put(header, note.getKey(), "string", note.getValue().getBytes(UTF_8));
    }
    header.write(0);
    return header.toByteArray();
  }

  private static void put(ByteArrayOutputStream header, String name, String type, byte[] value) {
    header.writeBytes((name + '\0' + type + '\0').getBytes(UTF_8));
    header.writeBytes(ints(value.length));
    header.writeBytes(value);
  }

  private static byte[] ints(int... values) {
    ByteBuffer bytes = buffer(Integer.BYTES * values.length);
    bytes.asIntBuffer().put(values);
    return bytes.array();
  }

  private static byte[] floats(List<Float> values) {
    ByteBuffer bytes = buffer(Float.BYTES * values.size());
    for (float value : values) {
      bytes.putFloat(value);
    }
    return bytes.array();
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
