package dev.chiaro.internal.cli.preview;

import dev.chiaro.DataType;
import dev.chiaro.LayerParameter;
import dev.chiaro.Shader;
import dev.chiaro.Value;
import dev.chiaro.internal.bytes.Cursor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the page shows for one parameter, as its type and metadata say.
 *
 * @param initial null if the shader computes the default
 */
record Control(
    LayerParameter parameter, Widget widget, List<Choice> choices, @Nullable Value initial) {
  enum Widget {
    SLIDER,
    COLOR,
    CHECKBOX,
    MENU,
    /** A string that is only shown: the page must not choose which files a shader reads. */
    TEXT
  }

  record Choice(String label, Value value) {}

  /** Null for a parameter that is hidden, fed by another layer, or of a type with no widget. */
  static @Nullable Control of(Shader shader, LayerParameter parameter) {
    Shader.Parameter declared = parameter.parameter();
    DataType type = declared.type();
    String widget = text(declared, "widget").toLowerCase(Locale.ROOT);
    boolean isPlain =
        !type.isArray() && !type.holdsClosures() && (type.components() == 1 || type.isTriple());
    if (declared.isOutput() || !isPlain || widget.equals("null") || parameter.isConnected()) {
      return null;
    }
    List<Choice> choices = choices(declared, widget.equals("mapper"));
    if (choices.isEmpty() && type.holdsStrings() && shader.choices(declared).size() > 1) {
      choices =
          shader.choices(declared).stream().map(word -> new Choice(word, Value.of(word))).toList();
    }
    Widget kind;
    if (!choices.isEmpty()) {
      kind = Widget.MENU;
    } else if (type.holdsStrings()) {
      kind = Widget.TEXT;
    } else if (type.isTriple()) {
      kind = type.equals(DataType.COLOR) ? Widget.COLOR : Widget.SLIDER;
    } else {
      kind =
          widget.equals("checkbox") || widget.equals("boolean") ? Widget.CHECKBOX : Widget.SLIDER;
    }
    return new Control(parameter, kind, choices, parameter.value().orElse(null));
  }

  /**
   * From {@code a|b} or {@code a:1|b:4}. A number without a value is its label's, or its position.
   */
  private static List<Choice> choices(Shader.Parameter declared, boolean isMapper) {
    String options = text(declared, "options");
    DataType type = declared.type();
    List<Choice> choices = new ArrayList<>();
    for (String option :
        options.isEmpty() || type.isTriple() ? new String[0] : options.split("\\|", 0)) {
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
                ? new Choice(label, numbers(type, List.of(number.doubleValue())))
                : new Choice(option, numbers(type, List.of((double) choices.size()))));
      }
    }
    return choices;
  }

  /** Names the control from one version of the file to the next. */
  String key() {
    return parameter.layerIndex() + "." + parameter.parameter().name();
  }

  /** Whether it is dragged, and so is best not compiled into the code. */
  boolean isContinuous() {
    return widget == Widget.SLIDER || widget == Widget.COLOR;
  }

  /**
   * Reads what the page sent: the numbers, or for a menu the position of the choice.
   *
   * @throws IllegalArgumentException if the control cannot give that
   */
  Value parse(List<Double> sent) {
    int wanted = widget == Widget.MENU ? 1 : parameter.type().components();
    if (widget == Widget.TEXT
        || sent.size() != wanted
        || (widget == Widget.MENU && !(sent.getFirst() >= 0 && sent.getFirst() < choices.size()))) {
      throw new IllegalArgumentException("no such value for " + key());
    }
    return widget == Widget.MENU
        ? choices.get(sent.getFirst().intValue()).value()
        : numbers(parameter.type(), sent);
  }

  private static Value numbers(DataType type, List<Double> numbers) {
    if (type.holdsInts()) {
      return Value.of(numbers.getFirst().intValue());
    }
    float[] floats = new float[numbers.size()];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = numbers.get(i).floatValue();
    }
    return Value.ofFloats(type, floats);
  }

  /** The control as the page's script reads it. */
  Map<String, Object> describe(boolean withLayer) {
    Shader.Parameter declared = parameter.parameter();
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("key", key());
    json.put("name", declared.name());
    json.put("widget", widget.name().toLowerCase(Locale.ROOT));
    json.put("isInt", declared.type().holdsInts());
    json.put("width", declared.type().components());
    json.put("layer", withLayer ? parameter.layerName() : "");
    json.put("choices", choices.stream().map(Choice::label).toList());
    for (String name : List.of("label", "help", "page", "units")) {
      json.put(name, text(declared, name));
    }
    for (String name : List.of("min", "max", "slidermin", "slidermax")) {
      item(declared, name)
          .map(Control::finite)
          .filter(list -> !list.isEmpty())
          .ifPresent(list -> json.put(name, list.getFirst()));
    }
    if (initial != null) {
      json.put(
          "initial",
          widget == Widget.MENU
              ? List.of(choices.stream().map(Choice::value).toList().indexOf(initial))
              : finite(initial));
      json.put(
          "text",
          initial.type().holdsStrings()
              ? initial.getString(0)
              : finite(initial).getFirst().toString());
    }
    return json;
  }

  /** The numbers of a value, as JSON can hold them. */
  private static List<Number> finite(Value value) {
    List<Number> numbers = new ArrayList<>();
    for (int i = 0; i < value.type().components(); i++) {
      if (value.type().holdsInts()) {
        numbers.add(value.getInt(i));
      } else if (value.type().holdsFloats()) {
        numbers.add(Float.isFinite(value.getFloat(i)) ? value.getFloat(i) : 0f);
      }
    }
    return numbers;
  }

  private static String text(Shader.Parameter declared, String name) {
    return item(declared, name)
        .filter(value -> value.type().holdsStrings())
        .map(
            value ->
                IntStream.range(0, value.type().components())
                    .mapToObj(value::getString)
                    .collect(Collectors.joining("|")))
        .orElse("");
  }

  private static Optional<Value> item(Shader.Parameter declared, String name) {
    return declared.metadata().entrySet().stream()
        .filter(item -> item.getKey().equalsIgnoreCase(name))
        .map(Map.Entry::getValue)
        .reduce((_, later) -> later);
  }
}
