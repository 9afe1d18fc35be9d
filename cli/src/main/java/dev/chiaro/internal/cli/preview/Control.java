package dev.chiaro.internal.cli.preview;

import com.google.gson.JsonArray;
import dev.chiaro.DataType;
import dev.chiaro.LayerParameter;
import dev.chiaro.Shader;
import dev.chiaro.Value;
import dev.chiaro.internal.bytes.Cursor;
import dev.chiaro.internal.cli.JsonValues;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the page shows for one parameter, as its type and metadata say. An array has the widget once
 * for each element.
 *
 * @param key names the control from one version of the files to the next
 * @param choices a menu's values, or what a text box suggests
 * @param initial null if the shader computes the default
 */
record Control(
    String key,
    LayerParameter parameter,
    Widget widget,
    List<Choice> choices,
    @Nullable Value initial) {
  enum Widget {
    SLIDER,
    COLOR,
    MATRIX,
    CHECKBOX,
    MENU,
    TEXT
  }

  record Choice(String label, Value value) {}

  /** Null for a parameter that is hidden, fed by another layer, a closure or a whole struct. */
  static @Nullable Control of(String key, Shader shader, LayerParameter parameter) {
    Shader.Parameter declared = parameter.parameter();
    DataType type = declared.type().element();
    String widget = text(declared, "widget").toLowerCase(Locale.ROOT);
    boolean isData = !type.holdsClosures() && type.components() > 0;
    if (declared.isOutput() || !isData || widget.equals("null") || parameter.isConnected()) {
      return null;
    }
    List<Choice> choices = choices(declared, widget.equals("mapper"));
    Widget kind;
    if (!choices.isEmpty()) {
      kind = Widget.MENU;
    } else if (type.holdsStrings()) {
      kind = Widget.TEXT;
      List<String> words = shader.choices(declared);
      if (words.size() > 1) {
        choices = words.stream().map(word -> new Choice(word, Value.of(word))).toList();
      }
    } else if (type.equals(DataType.MATRIX)) {
      kind = Widget.MATRIX;
    } else if (type.isTriple()) {
      kind = type.equals(DataType.COLOR) ? Widget.COLOR : Widget.SLIDER;
    } else {
      kind =
          widget.equals("checkbox") || widget.equals("boolean") ? Widget.CHECKBOX : Widget.SLIDER;
    }
    return new Control(key, parameter, kind, choices, parameter.value().orElse(null));
  }

  /**
   * From {@code a|b} or {@code a:1|b:4}. A number without a value is its label's, or its position.
   */
  private static List<Choice> choices(Shader.Parameter declared, boolean isMapper) {
    String options = text(declared, "options");
    DataType type = declared.type().element();
    List<Choice> choices = new ArrayList<>();
    for (String option :
        options.isEmpty() || type.components() > 1 ? new String[0] : options.split("\\|", 0)) {
      int colon = isMapper || !type.holdsStrings() ? option.lastIndexOf(':') : -1;
      String value = option.substring(colon + 1);
      String label = colon < 0 ? option : option.substring(0, colon);
      if (type.holdsStrings()) {
        choices.add(new Choice(label, Value.of(value)));
      } else {
        Cursor cursor = new Cursor(value.strip());
        Number number = type.holdsInts() ? (Number) cursor.takeInt() : cursor.takeFloat();
        choices.add(
            number != null && cursor.atEnd()
                ? new Choice(label, number(type, number))
                : new Choice(option, number(type, choices.size())));
      }
    }
    return choices;
  }

  private static Value number(DataType type, Number number) {
    return type.holdsInts() ? Value.of(number.intValue()) : Value.of(number.floatValue());
  }

  /** Whether it is dragged, and so is best not compiled into the code. */
  boolean isContinuous() {
    return widget == Widget.SLIDER || widget == Widget.COLOR || widget == Widget.MATRIX;
  }

  /** Whether it is worth making interactive before it is first moved. */
  boolean isSingleSlider() {
    return (widget == Widget.SLIDER || widget == Widget.COLOR) && !parameter.type().isArray();
  }

  /** The strings that the shader and its group give it, as against those that a user makes up. */
  List<String> offeredStrings() {
    return Stream.concat(Stream.ofNullable(initial), choices.stream().map(Choice::value))
        .flatMap(Control::strings)
        .toList();
  }

  /** The strings of a value; none if it holds numbers. */
  static Stream<String> strings(Value value) {
    int count = value.type().holdsStrings() ? value.type().components() : 0;
    return IntStream.range(0, count).mapToObj(value::getString);
  }

  /**
   * Reads the components that the page sent.
   *
   * @throws IllegalArgumentException if they do not suit the parameter
   */
  Value parse(JsonArray sent) {
    try {
      return JsonValues.parse(parameter.parameter().type(), sent);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(key + " cannot take its value: " + e.getMessage(), e);
    }
  }

  /** The control as the page's script reads it. */
  Map<String, Object> describe(boolean withLayer) {
    Shader.Parameter declared = parameter.parameter();
    DataType type = declared.type();
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("key", key);
    json.put("name", declared.name());
    json.put("widget", widget.name().toLowerCase(Locale.ROOT));
    json.put("type", type.toString());
    json.put("holds", type.holdsStrings() ? "string" : type.holdsInts() ? "int" : "float");
    json.put("width", type.element().components());
    json.put("length", parameter.type().arrayLength());
    json.put("isUnsized", type.arrayLength() < 0);
    json.put("layer", withLayer ? parameter.layerName() : "");
    json.put(
        "choices",
        choices.stream()
            .map(it -> Map.of("label", it.label, "value", JsonValues.components(it.value).get(0)))
            .toList());
    for (String name : List.of("label", "help", "page", "units")) {
      json.put(name, text(declared, name));
    }
    for (String name : List.of("min", "max", "slidermin", "slidermax")) {
      item(declared, name)
          .map(value -> JsonValues.components(value).get(0).getAsJsonPrimitive())
          .filter(bound -> bound.isNumber())
          .ifPresent(bound -> json.put(name, bound));
    }
    if (initial != null) {
      json.put("initial", JsonValues.components(initial));
    }
    return json;
  }

  private static String text(Shader.Parameter declared, String name) {
    return item(declared, name).stream().flatMap(Control::strings).collect(Collectors.joining("|"));
  }

  private static Optional<Value> item(Shader.Parameter declared, String name) {
    return declared.metadata().entrySet().stream()
        .filter(item -> item.getKey().equalsIgnoreCase(name))
        .map(Map.Entry::getValue)
        .reduce((_, later) -> later);
  }
}
