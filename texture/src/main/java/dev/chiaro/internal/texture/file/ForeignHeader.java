package dev.chiaro.internal.texture.file;

import dev.chiaro.DataType;
import dev.chiaro.Value;
import dev.chiaro.internal.bytes.Cursor;
import dev.chiaro.internal.runtime.image.ImageLayout;
import dev.chiaro.internal.runtime.image.ImageLayout.Pyramid;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What {@code oiiotool --info:format=xml} says of one sub-image, which is an element a line. */
final class ForeignHeader {
  private static final Pattern FIELD = Pattern.compile("<(\\w+)>(.*)</\\1>");
  private static final Pattern ATTRIBUTE =
      Pattern.compile("<attrib name=\"([^\"]*)\" type=\"([^\"]*)\"[^>]*>(.*)</attrib>");

  private final Map<String, Integer> numbers = new HashMap<>();
  private String sampleType = "";
  private final Map<String, Value> attributes = new HashMap<>();

  static boolean startsAt(String line) {
    return line.startsWith("<ImageSpec");
  }

  void add(String line) {
    Matcher field = FIELD.matcher(line.strip());
    Matcher attribute = ATTRIBUTE.matcher(line.strip());
    if (field.matches() && field.group(1).equals("format")) {
      sampleType = field.group(2);
    } else if (field.matches() && field.group(2).matches("-?[0-9]{1,9}")) {
      numbers.put(field.group(1), Integer.parseInt(field.group(2)));
    } else if (attribute.matches()) {
      attributes.put(attribute.group(1), value(attribute.group(2), attribute.group(3)));
    }
  }

  private static Value value(String type, String text) {
    Cursor cursor = new Cursor(text);
    List<Float> numbers = new ArrayList<>();
    for (Float number = cursor.takeFloat(); number != null; number = cursor.takeFloat()) {
      numbers.add(number);
      cursor.take(",");
    }
    if (type.equals("string") || numbers.isEmpty() || !cursor.atEnd()) {
      return Value.of(text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"));
    } else if (type.contains("int") || type.endsWith("i")) {
      int[] ints = numbers.stream().mapToInt(Float::intValue).toArray();
      return Value.ofInts(DataType.INT.arrayOf(ints.length), ints);
    }
    float[] floats = new float[numbers.size()];
    IntStream.range(0, floats.length).forEach(i -> floats[i] = numbers.get(i));
    return Value.ofFloats(DataType.FLOAT.arrayOf(floats.length), floats);
  }

  int number(String name) {
    return numbers.getOrDefault(name, 0);
  }

  Subimage subimage() {
    PixelArea data = new PixelArea(number("x"), number("y"), number("width"), number("height"));
    SampleFormat format =
        switch (sampleType) {
          case "uint8" -> SampleFormat.UINT8;
          case "uint16" -> SampleFormat.UINT16;
          case "half" -> SampleFormat.HALF;
          default -> SampleFormat.FLOAT;
        };
    return new Subimage(
        new Pyramid(data.width(), data.height(), number("depth"), 1, false),
        number("nchannels"),
        number("alpha_channel"),
        format,
        data,
        new PixelArea(
            number("full_x"), number("full_y"), number("full_width"), number("full_height")),
        null,
        false,
        axes(),
        attributes);
  }

  /**
   * The file's own matrix leads to the display window. A layout has no window along z, so that is
   * folded in.
   */
  private List<Float> axes() {
    List<Float> axes = new ArrayList<>(ImageLayout.UNIT_AXES);
    Value matrix = attributes.get("worldtolocal");
    if (matrix != null && matrix.type().holdsFloats() && matrix.type().components() == 16) {
      IntStream.range(0, axes.size()).forEach(i -> axes.set(i, matrix.getFloat(i / 3 * 4 + i % 3)));
    }
    float depth = (float) number("depth");
    for (int i = 2; i < axes.size(); i += 3) {
      axes.set(i, axes.get(i) * (float) number("full_depth") / depth);
    }
    axes.set(axes.size() - 1, axes.getLast() + (float) (number("full_z") - number("z")) / depth);
    return List.copyOf(axes);
  }
}
