package dev.chiaro.internal.texture.file;

import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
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
  static final int TILE_DEPTH = 32998;

  /** Values of the tag for the colour model. */
  static final int WHITE_IS_ZERO = 0;

  static final int PALETTE = 3;
  static final int INKS = 5;
  static final int Y_CB_CR = 6;

  private static final int DEPTH = 32997;
  private static final int FULL_WIDTH = 33300;
  private static final int FULL_HEIGHT = 33301;
  private static final int TEXTURE_FORMAT = 33302;

  private static final Map<Integer, String> ATTRIBUTES =
      Map.ofEntries(
          Map.entry(TIFF.TAG_DOCUMENT_NAME, "DocumentName"),
          Map.entry(TIFF.TAG_IMAGE_DESCRIPTION, "ImageDescription"),
          Map.entry(TIFF.TAG_MAKE, "Make"),
          Map.entry(TIFF.TAG_MODEL, "Model"),
          Map.entry(TIFF.TAG_ORIENTATION, "Orientation"),
          Map.entry(TIFF.TAG_X_RESOLUTION, "XResolution"),
          Map.entry(TIFF.TAG_Y_RESOLUTION, "YResolution"),
          Map.entry(TIFF.TAG_PAGE_NAME, "oiio:subimagename"),
          Map.entry(TIFF.TAG_SOFTWARE, "Software"),
          Map.entry(TIFF.TAG_DATE_TIME, "DateTime"),
          Map.entry(TIFF.TAG_ARTIST, "Artist"),
          Map.entry(TIFF.TAG_HOST_COMPUTER, "HostComputer"),
          Map.entry(TIFF.TAG_COPYRIGHT, "Copyright"),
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
    return PixelArea.of(number(TIFF.TAG_IMAGE_WIDTH, 0), number(TIFF.TAG_IMAGE_HEIGHT, 0));
  }

  int depth() {
    return number(DEPTH, 1);
  }

  boolean isTiled() {
    return tags.getEntryById(TIFF.TAG_TILE_WIDTH) != null;
  }

  /** Whether the pages that follow are this one's MIP levels. */
  boolean isTexture() {
    return tags.getEntryById(TEXTURE_FORMAT) != null;
  }

  /** The size of a tile or a strip. */
  PixelArea block() {
    PixelArea size = size();
    return isTiled()
        ? PixelArea.of(number(TIFF.TAG_TILE_WIDTH, 0), number(TIFF.TAG_TILE_HEIGTH, 0))
        : PixelArea.of(
            size.width(),
            Math.min(size.height(), number(TIFF.TAG_ROWS_PER_STRIP, Integer.MAX_VALUE)));
  }

  long[] blockOffsets() {
    return numbers(
        tags.getEntryById(TIFF.TAG_TILE_OFFSETS) != null
            ? TIFF.TAG_TILE_OFFSETS
            : TIFF.TAG_STRIP_OFFSETS);
  }

  long[] blockLengths() {
    return numbers(
        tags.getEntryById(TIFF.TAG_TILE_BYTE_COUNTS) != null
            ? TIFF.TAG_TILE_BYTE_COUNTS
            : TIFF.TAG_STRIP_BYTE_COUNTS);
  }

  int photometric() {
    return number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 1);
  }

  int bits() {
    return number(TIFF.TAG_BITS_PER_SAMPLE, 1);
  }

  /** Those that are stored for each pixel. */
  int samples() {
    return number(TIFF.TAG_SAMPLES_PER_PIXEL, 1);
  }

  int channels() {
    return photometric() == PALETTE || photometric() == INKS ? 3 : samples();
  }

  boolean holdsFloats() {
    return number(TIFF.TAG_SAMPLE_FORMAT, 1) == 3;
  }

  boolean isSigned() {
    return number(TIFF.TAG_SAMPLE_FORMAT, 1) == 2;
  }

  SampleFormat format() {
    int bits = bits();
    if (bits > 16 || isSigned()) {
      return SampleFormat.FLOAT;
    }
    return holdsFloats() ? SampleFormat.HALF : bits > 8 ? SampleFormat.UINT16 : SampleFormat.UINT8;
  }

  /** Red, green and blue of each entry. */
  float[] palette() {
    long[] map = numbers(TIFF.TAG_COLOR_MAP);
    float[] palette = new float[map.length];
    for (int i = 0; i < map.length; i++) {
      palette[i] = (float) map[i % 3 * (map.length / 3) + i / 3] / 0xffff;
    }
    return palette;
  }

  /** The channel of the first extra sample that is alpha of either kind, or -1. */
  private int alpha() {
    long[] extras = numbers(TIFF.TAG_EXTRA_SAMPLES);
    int colors = samples() - extras.length;
    if (channels() != samples() || extras.length == 0) {
      return channels() == 4 ? 3 : -1;
    }
    return IntStream.range(0, extras.length)
        .filter(i -> extras[i] != 0)
        .map(i -> colors + i)
        .findFirst()
        .orElse(-1);
  }

  boolean needsAssociating() {
    return alpha() >= 0
        && Arrays.stream(numbers(TIFF.TAG_EXTRA_SAMPLES)).anyMatch(kind -> kind == 2);
  }

  Subimage subimage(Pyramid pyramid) {
    PixelArea data =
        new PixelArea(
            Math.round(real(TIFF.TAG_X_POSITION, 0) * real(TIFF.TAG_X_RESOLUTION, 1)),
            Math.round(real(TIFF.TAG_Y_POSITION, 0) * real(TIFF.TAG_Y_RESOLUTION, 1)),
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
    attributes.put("oiio:BitsPerSample", Value.of(bits()));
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
