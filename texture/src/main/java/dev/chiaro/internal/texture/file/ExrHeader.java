package dev.chiaro.internal.texture.file;

import dev.chiaro.DataType;
import dev.chiaro.Value;
import dev.chiaro.internal.runtime.image.ImageLayout;
import dev.chiaro.internal.runtime.image.ImageLayout.Pyramid;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/** The header of one part of an OpenEXR file. */
public final class ExrHeader {
  /**
   * A channel.
   *
   * @param index its place in the file, which sorts channels by name
   * @param offset the bytes of one texel in the channels before it there
   * @param ownName its name within its layer, which {@code name} has in capitals
   * @param isLinear whether its values already suit the eye, so that lossy codes need not bend them
   */
  record Channel(
      int index,
      int offset,
      String layer,
      String ownName,
      String name,
      int type,
      boolean isLinear) {
    int bytes() {
      return type == HALF ? 2 : 4;
    }
  }

  static final int UINT = 0;
  static final int HALF = 1;
  static final int FLOAT = 2;

  /** The level mode in which levels halve along each axis on its own. */
  private static final int RIP_MAP = 2;

  private static final int LONGEST_ATTRIBUTE = 1 << 24;
  private static final List<String> COMPRESSIONS =
      List.of("none", "rle", "zips", "zip", "piz", "pxr24", "b44", "b44a", "dwaa", "dwab");

  /** The lines in a chunk, for each compression. */
  private static final List<Integer> LINES = List.of(1, 1, 1, 16, 32, 16, 32, 32, 32, 256);

  /** The channels that come first in a layer. */
  private static final List<String> COLOR_ORDER =
      List.of("R", "RED", "G", "GREEN", "B", "BLUE", "X", "Y", "A", "ALPHA", "Z", "DEPTH");

  /** The names that shaders know attributes by, where those differ by more than case. */
  private static final Map<String, String> NAMES =
      Map.of(
          "capDate", "DateTime",
          "comments", "ImageDescription",
          "owner", "Copyright",
          "name", "oiio:subimagename");

  private final Map<String, ByteBuffer> fields;
  private final Map<String, Value> attributes;
  private final List<Channel> channels = new ArrayList<>();
  private final int compression;
  private final byte[] channelList;
  private final PixelArea data;
  private final PixelArea block;

  /** The level mode, and above it the rounding mode. */
  private final int levelMode;

  private int texelBytes;

  private ExrHeader(Map<String, ByteBuffer> fields, Map<String, Value> attributes)
      throws IOException {
    this.fields = fields;
    this.attributes = attributes;
    compression = field("compression").get(0) & 0xff;
    checkKind();
    channelList = new byte[field("channels").limit()];
    field("channels").get(0, channelList);
    readChannels();
    data = window(field("dataWindow"));
    ByteBuffer tiles = fields.get("tiles");
    block =
        tiles == null
            ? PixelArea.of(data.width(), LINES.get(compression))
            : PixelArea.of(tiles.getInt(0), tiles.getInt(4));
    levelMode = tiles == null ? 0 : tiles.get(8);
    ImageFiles.requireSize(data);
    ImageFiles.requireSize(block);
  }

  /** Reads the next header; null at the empty one that ends the list of parts. */
  public static @Nullable ExrHeader read(ImageInputStream in) throws IOException {
    Map<String, ByteBuffer> fields = new HashMap<>();
    Map<String, Value> attributes = new HashMap<>();
    for (String name = word(in); !name.isEmpty(); name = word(in)) {
      String type = word(in);
      int size = in.readInt();
      if (size < 0 || size > LONGEST_ATTRIBUTE) {
        throw new IOException("its attribute \"" + name + "\" is damaged");
      }
      byte[] bytes = new byte[size];
      in.readFully(bytes);
      ByteBuffer field = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
      fields.put(name, field);
      Value value = value(type, field, new String(bytes, StandardCharsets.UTF_8));
      if (value != null) {
        attributes.put(NAMES.getOrDefault(name, name), value);
      }
    }
    return fields.isEmpty() ? null : new ExrHeader(fields, attributes);
  }

  private static String word(ImageInputStream in) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int next; (next = in.read()) != 0; bytes.write(next)) {
      if (next < 0) {
        throw new EOFException();
      } else if (bytes.size() > 255) {
        throw new IOException("its header is damaged");
      }
    }
    return bytes.toString(StandardCharsets.UTF_8);
  }

  private static @Nullable Value value(String type, ByteBuffer field, String text) {
    int[] ints = new int[field.limit() / 4];
    float[] floats = new float[ints.length];
    field.asIntBuffer().get(ints);
    field.asFloatBuffer().get(floats);
    return switch (type) {
      case "string" -> Value.of(text);
      case "double" -> Value.of((float) field.getDouble(0));
      case "int", "v2i", "v3i", "box2i" -> Value.ofInts(DataType.INT.arrayOf(ints.length), ints);
      case "float", "v2f", "v3f", "box2f", "m33f", "m44f", "chromaticities" ->
          Value.ofFloats(DataType.FLOAT.arrayOf(floats.length), floats);
      default -> null;
    };
  }

  public boolean has(String name) {
    return fields.containsKey(name);
  }

  /** A string attribute, or else the empty string. */
  public String text(String name) {
    Value value = attributes.get(name);
    return value != null && value.type().holdsStrings() ? value.getString(0) : "";
  }

  public PixelArea display() throws IOException {
    return window(field("displayWindow"));
  }

  public boolean holdsInts() {
    return channels.stream().anyMatch(channel -> channel.type == UINT);
  }

  private ByteBuffer field(String name) throws IOException {
    ByteBuffer field = fields.get(name);
    if (field == null) {
      throw new IOException("its header lacks \"" + name + "\"");
    }
    return field;
  }

  private void checkKind() throws IOException {
    if (compression >= COMPRESSIONS.size()) {
      throw new IOException("its compression, number " + compression + ", is not supported");
    }
    attributes.put("compression", Value.of(COMPRESSIONS.get(compression)));
    Value type = attributes.get("type");
    if (type != null && type.toString().contains("deep")) {
      throw new IOException("deep images are not supported");
    }
  }

  private void readChannels() throws IOException {
    ByteBuffer list = field("channels");
    for (int start = 0, end = 0; list.get(start) != 0; start = end += 17) {
      while (list.get(end) != 0) {
        end++;
      }
      String name = new String(channelList, start, end - start, StandardCharsets.UTF_8);
      if (list.getInt(end + 9) != 1 || list.getInt(end + 13) != 1) {
        throw new IOException("its channel " + name + " is subsampled, which is not supported");
      }
      int dot = name.lastIndexOf('.') + 1;
      String last = name.substring(dot).toUpperCase(Locale.ROOT);
      int type = list.getInt(end + 1);
      if (type < UINT || type > FLOAT || end - start > 255) {
        throw new IOException("its list of channels is damaged");
      }
      channels.add(
          new Channel(
              channels.size(),
              texelBytes,
              name.substring(0, dot),
              name.substring(dot),
              last,
              type,
              list.get(end + 5) != 0));
      texelBytes += channels.getLast().bytes();
    }
    channels.sort(Comparator.comparing(Channel::layer).thenComparingInt(this::rank));
  }

  private int rank(Channel channel) {
    int rank = COLOR_ORDER.indexOf(channel.name);
    return rank < 0 ? COLOR_ORDER.size() : rank;
  }

  /** In the order that shaders see: by layer, and in each the colours before alpha. */
  List<Channel> channels() {
    return channels;
  }

  byte[] channelList() {
    return channelList;
  }

  int compression() {
    return compression;
  }

  boolean isDwa() {
    return COMPRESSIONS.get(compression).startsWith("dwa");
  }

  int texelBytes() {
    return texelBytes;
  }

  boolean isTiled() {
    return fields.containsKey("tiles");
  }

  /** The size of a chunk: a tile, or a band of lines. */
  PixelArea block() {
    return block;
  }

  private Pyramid pyramid(int width, int height) {
    Pyramid flat = Pyramid.flat(width, height);
    return (levelMode & 0xf) == 0 ? flat : flat.complete(levelMode >> 4 != 0);
  }

  long chunkCount() {
    return firstChunk(Integer.MAX_VALUE);
  }

  /** How many chunks come before those of a level. Of a rip map, only the diagonal is used. */
  long firstChunk(int level) {
    Pyramid both = pyramid(data.width(), data.height());
    boolean isRipMap = (levelMode & 0xf) == RIP_MAP;
    int columns = isRipMap ? pyramid(data.width(), 1).levels() : 1;
    int rows = isRipMap ? pyramid(1, data.height()).levels() : both.levels();
    long before =
        level >= both.levels()
            ? (long) rows * columns
            : (long) Math.min(level, rows - 1) * columns + Math.min(level, columns - 1);
    long chunks = 0;
    for (int i = 0; i < before; i++) {
      int across = Math.ceilDiv(both.width(isRipMap ? i % columns : i), block.width());
      chunks += (long) across * Math.ceilDiv(both.height(i / columns), block.height());
    }
    return chunks;
  }

  Subimage subimage() throws IOException {
    if ((levelMode & 0xf) != 0) {
      attributes.put("textureformat", Value.of("Plain Texture"));
    }
    ByteBuffer map = fields.get("envmap");
    if (map != null) {
      attributes.put(
          "textureformat", Value.of((map.get(0) == 0 ? "LatLong" : "CubeFace") + " Environment"));
      attributes.put("oiio:updirection", Value.of("y"));
      attributes.put("oiio:sampleborder", Value.of(1));
    }
    // The usual way to make a texture in this format undoes the curve that its source had.
    boolean isMadeLinear =
        (levelMode & 0xf) != 0
            && !attributes.containsKey("oiio:ColorSpace")
            && String.valueOf(attributes.get("Software")).contains("OpenImageIO");
    attributes.putIfAbsent("oiio:ColorSpace", Value.of("linear"));
    return new Subimage(
        pyramid(data.width(), data.height()),
        channels.size(),
        IntStream.range(0, channels.size())
            .filter(i -> channels.get(i).name.matches("A|ALPHA"))
            .findFirst()
            .orElse(-1),
        channels.stream().allMatch(channel -> channel.type == HALF)
            ? SampleFormat.HALF
            : SampleFormat.FLOAT,
        data,
        display(),
        isTiled() ? block : null,
        isMadeLinear,
        ImageLayout.UNIT_AXES,
        attributes);
  }

  private static PixelArea window(ByteBuffer box) {
    return new PixelArea(
        box.getInt(0),
        box.getInt(4),
        Math.clamp((long) box.getInt(8) - box.getInt(0) + 1, 0, Integer.MAX_VALUE),
        Math.clamp((long) box.getInt(12) - box.getInt(4) + 1, 0, Integer.MAX_VALUE));
  }
}
