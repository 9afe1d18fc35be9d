package dev.chiaro.internal.texture.file;

import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import dev.chiaro.DataType;
import dev.chiaro.Value;
import dev.chiaro.internal.runtime.image.ImageLayout;
import dev.chiaro.internal.runtime.image.ImageLayout.Pyramid;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tags of one image in a TIFF file: a sub-image, a MIP level or a volume. */
record TiffPage(Directory tags) {
  static final int WIDTH = 256;
  static final int HEIGHT = 257;
  static final int BITS = 258;
  static final int COMPRESSION = 259;
  static final int PHOTOMETRIC = 262;
  static final int FILL_ORDER = 266;
  static final int STRIP_OFFSETS = 273;
  static final int SAMPLES = 277;
  static final int STRIP_ROWS = 278;
  static final int STRIP_LENGTHS = 279;
  static final int PLANAR = 284;
  static final int PREDICTOR = 317;
  static final int EXTRA_SAMPLES = 338;
  static final int SAMPLE_FORMAT = 339;
  static final int JPEG_TABLES = 347;
  static final int SUBSAMPLING = 530;
  static final int TILE_DEPTH = 32998;

  /** Values of {@link #PHOTOMETRIC}. */
  static final int WHITE_IS_ZERO = 0;

  static final int PALETTE = 3;
  static final int INKS = 5;
  static final int Y_CB_CR = 6;

  private static final int X_RESOLUTION = 282;
  private static final int X_POSITION = 286;
  private static final int COLOR_MAP = 320;
  private static final int TILE_WIDTH = 322;
  private static final int TILE_HEIGHT = 323;
  private static final int TILE_OFFSETS = 324;
  private static final int TILE_LENGTHS = 325;
  private static final int DEPTH = 32997;
  private static final int FULL_WIDTH = 33300;
  private static final int FULL_HEIGHT = 33301;
  private static final int TEXTURE_FORMAT = 33302;

  private static final Map<Integer, String> ATTRIBUTES =
      Map.ofEntries(
          Map.entry(269, "DocumentName"),
          Map.entry(270, "ImageDescription"),
          Map.entry(271, "Make"),
          Map.entry(272, "Model"),
          Map.entry(274, "Orientation"),
          Map.entry(X_RESOLUTION, "XResolution"),
          Map.entry(X_RESOLUTION + 1, "YResolution"),
          Map.entry(285, "oiio:subimagename"),
          Map.entry(305, "Software"),
          Map.entry(306, "DateTime"),
          Map.entry(315, "Artist"),
          Map.entry(316, "HostComputer"),
          Map.entry(33432, "Copyright"),
          Map.entry(TEXTURE_FORMAT, "textureformat"),
          Map.entry(33303, "wrapmodes"),
          Map.entry(33304, "fovcot"),
          Map.entry(33305, "worldtoscreen"),
          Map.entry(33306, "worldtocamera"));

  /** What a texture's maker writes into the description, for want of tags. */
  private static final Pattern NOTE = Pattern.compile("(oiio:[\\w-]+)=(\\S*) ?");

  /** The values of a tag, as they are stored. */
  private List<Object> values(int tag) {
    Entry entry = tags.getEntryById(tag);
    Object value = entry == null ? null : entry.getValue();
    if (value == null || !value.getClass().isArray()) {
      return Stream.ofNullable(value).toList();
    }
    return IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList();
  }

  long[] numbers(int tag) {
    return values(tag).stream().mapToLong(value -> ((Number) value).longValue()).toArray();
  }

  int number(int tag, int otherwise) {
    long[] numbers = numbers(tag);
    return numbers.length == 0 ? otherwise : Math.clamp(numbers[0], 0, Integer.MAX_VALUE);
  }

  private float real(int tag, float otherwise) {
    List<Object> values = values(tag);
    return values.isEmpty() ? otherwise : ((Number) values.getFirst()).floatValue();
  }

  PixelArea size() {
    return PixelArea.of(number(WIDTH, 0), number(HEIGHT, 0));
  }

  int depth() {
    return number(DEPTH, 1);
  }

  boolean isTiled() {
    return tags.getEntryById(TILE_WIDTH) != null;
  }

  /** Whether the pages that follow are this one's MIP levels. */
  boolean isTexture() {
    return tags.getEntryById(TEXTURE_FORMAT) != null;
  }

  /** The size of a tile or a strip. */
  PixelArea block() {
    PixelArea size = size();
    return isTiled()
        ? PixelArea.of(number(TILE_WIDTH, 0), number(TILE_HEIGHT, 0))
        : PixelArea.of(
            size.width(), Math.min(size.height(), number(STRIP_ROWS, Integer.MAX_VALUE)));
  }

  long[] blockOffsets() {
    return numbers(tags.getEntryById(TILE_OFFSETS) != null ? TILE_OFFSETS : STRIP_OFFSETS);
  }

  long[] blockLengths() {
    return numbers(tags.getEntryById(TILE_LENGTHS) != null ? TILE_LENGTHS : STRIP_LENGTHS);
  }

  int photometric() {
    return number(PHOTOMETRIC, 1);
  }

  int channels() {
    return photometric() == PALETTE || photometric() == INKS ? 3 : number(SAMPLES, 1);
  }

  boolean holdsFloats() {
    return number(SAMPLE_FORMAT, 1) == 3;
  }

  boolean isSigned() {
    return number(SAMPLE_FORMAT, 1) == 2;
  }

  SampleFormat format() {
    int bits = number(BITS, 1);
    if (bits > 16 || isSigned()) {
      return SampleFormat.FLOAT;
    }
    return holdsFloats() ? SampleFormat.HALF : bits > 8 ? SampleFormat.UINT16 : SampleFormat.UINT8;
  }

  /** Red, green and blue of each entry. */
  float[] palette() {
    long[] map = numbers(COLOR_MAP);
    float[] palette = new float[map.length];
    for (int i = 0; i < map.length; i++) {
      palette[i] = (float) map[i % 3 * (map.length / 3) + i / 3] / 0xffff;
    }
    return palette;
  }

  /** The channel of the first extra sample that is alpha of either kind, or -1. */
  private int alpha() {
    long[] extras = numbers(EXTRA_SAMPLES);
    int colors = number(SAMPLES, 1) - extras.length;
    if (channels() != number(SAMPLES, 1) || extras.length == 0) {
      return channels() == 4 ? 3 : -1;
    }
    return IntStream.range(0, extras.length)
        .filter(i -> extras[i] != 0)
        .map(i -> colors + i)
        .findFirst()
        .orElse(-1);
  }

  boolean needsAssociating() {
    return alpha() >= 0 && Arrays.stream(numbers(EXTRA_SAMPLES)).anyMatch(kind -> kind == 2);
  }

  Subimage subimage(Pyramid pyramid) {
    PixelArea data =
        new PixelArea(
            Math.round(real(X_POSITION, 0) * real(X_RESOLUTION, 1)),
            Math.round(real(X_POSITION + 1, 0) * real(X_RESOLUTION + 1, 1)),
            pyramid.width(),
            pyramid.height());
    PixelArea full = PixelArea.of(number(FULL_WIDTH, 0), number(FULL_HEIGHT, 0));
    return new Subimage(
        pyramid,
        channels(),
        alpha(),
        format(),
        data,
        full.size() > 0 ? full : data,
        isTiled() ? block() : null,
        false,
        ImageLayout.UNIT_AXES,
        attributes());
  }

  private Map<String, Value> attributes() {
    Map<String, Value> attributes = new HashMap<>();
    ATTRIBUTES.forEach(
        (tag, name) -> {
          List<Object> values = values(tag);
          if (!values.isEmpty()) {
            attributes.put(name, value(values));
          }
        });
    attributes.put("oiio:BitsPerSample", Value.of(number(BITS, 1)));
    Value description = attributes.get("ImageDescription");
    if (description != null && description.type().holdsStrings()) {
      Matcher note = NOTE.matcher(description.getString(0));
      note.results().forEach(found -> attributes.put(found.group(1), Value.of(found.group(2))));
      attributes.put("ImageDescription", Value.of(note.replaceAll("").strip()));
    }
    return attributes;
  }

  private static Value value(List<Object> values) {
    if (!(values.getFirst() instanceof Number)) {
      return Value.of(values.getFirst().toString());
    } else if (values.size() == 1 && values.getFirst() instanceof Integer whole) {
      return Value.of(whole);
    }
    float[] floats = new float[values.size()];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = ((Number) values.get(i)).floatValue();
    }
    return Value.ofFloats(DataType.FLOAT.arrayOf(floats.length), floats);
  }
}
