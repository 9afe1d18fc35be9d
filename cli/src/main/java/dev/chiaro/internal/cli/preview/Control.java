package dev.chiaro.internal.cli.preview;

import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.lower.group.InstanceValue;
import dev.chiaro.internal.frontend.lower.group.Layer;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Metadata;
import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.frontend.text.Cursor;
import dev.chiaro.internal.runtime.group.ValueLists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the page shows for one parameter, as its type and metadata say. All strings are text.
 *
 * @param initial null if the shader computes the default
 */
record Control(
    int layerIndex,
    Layer layer,
    int symbolIndex,
    Widget widget,
    List<Choice> choices,
    @Nullable Values initial) {
  enum Widget {
    SLIDER,
    COLOR,
    CHECKBOX,
    MENU,
    /** A string that is only shown: the page must not choose which files a shader reads. */
    TEXT
  }

  record Choice(String label, Values value) {}

  /** Null for a parameter that is hidden, fed by another layer, or of a type with no widget. */
  static @Nullable Control of(int layerIndex, Layer layer, int symbolIndex) {
    Symbol symbol = layer.master().symbol(symbolIndex);
    OslType type = symbol.type();
    String widget = text(symbol, "widget").toLowerCase(Locale.ROOT);
    if (symbol.kind() != SymbolKind.PARAM
        || !(type.isInt() || type.isFloat() || type.isTriple() || type.isString())
        || widget.equals("null")
        || layer.connections().stream().anyMatch(it -> it.target().symbol() == symbolIndex)) {
      return null;
    }
    InstanceValue given = layer.values().get(symbolIndex);
    Values initial =
        given != null && given.values().size() > 0
            ? given.values()
            : symbol.hasInitOps() ? null : symbol.values();
    List<Choice> choices = choices(symbol, widget.equals("mapper"));
    if (choices.isEmpty() && type.isString()) {
      choices = compared(layer.master(), symbolIndex);
    }
    Widget kind;
    if (!choices.isEmpty()) {
      kind = Widget.MENU;
    } else if (type.isString()) {
      kind = Widget.TEXT;
    } else if (type.isTriple()) {
      kind = type.base() == BaseType.COLOR ? Widget.COLOR : Widget.SLIDER;
    } else {
      kind =
          widget.equals("checkbox") || widget.equals("boolean") ? Widget.CHECKBOX : Widget.SLIDER;
    }
    return new Control(layerIndex, layer, symbolIndex, kind, choices, initial);
  }

  /**
   * From {@code a|b} or {@code a:1|b:4}. A number without a value is its label's, or its position.
   */
  private static List<Choice> choices(Symbol symbol, boolean isMapper) {
    String options = text(symbol, "options");
    OslType type = symbol.type();
    List<Choice> choices = new ArrayList<>();
    for (String option :
        options.isEmpty() || type.isTriple() ? new String[0] : options.split("\\|", 0)) {
      int colon = isMapper || !type.isString() ? option.lastIndexOf(':') : -1;
      String value = option.substring(colon + 1);
      String label = colon < 0 ? option : option.substring(0, colon);
      if (type.isString()) {
        choices.add(new Choice(label, new Values.Strings(List.of(ByteStrings.encode(value)))));
      } else {
        Cursor cursor = new Cursor(ByteStrings.encode(value.strip()));
        Values number = ValueLists.read(cursor, type, ",");
        choices.add(
            number.size() == 1 && cursor.atEnd()
                ? new Choice(label, number)
                : new Choice(option, numbers(type, List.of((double) choices.size()))));
      }
    }
    return choices;
  }

  /** The words that the code compares a string with, and its default, if they leave a choice. */
  private static List<Choice> compared(Master master, int symbolIndex) {
    Set<String> words = new LinkedHashSet<>();
    for (Op op : master.ops()) {
      if ((op.name().equals("eq") || op.name().equals("neq")) && op.args().contains(symbolIndex)) {
        op.args().stream()
            .map(master::symbol)
            .filter(
                operand ->
                    operand.type().isString()
                        && operand.values().size() == 1
                        && !operand.hasInitOps())
            .filter(
                operand ->
                    operand.kind() == SymbolKind.CONST
                        || operand.name().equals(master.symbol(symbolIndex).name()))
            .forEach(operand -> words.add(operand.values().stringAt(0)));
      }
    }
    words.remove("");
    return words.size() < 2
        ? List.of()
        : words.stream()
            .map(word -> new Choice(ByteStrings.decode(word), new Values.Strings(List.of(word))))
            .toList();
  }

  Symbol symbol() {
    return layer.master().symbol(symbolIndex);
  }

  /** Names the control from one version of the file to the next. */
  String key() {
    return ByteStrings.decode(layerIndex + "." + symbol().name());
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
  Values parse(List<Double> sent) {
    int wanted = widget == Widget.MENU ? 1 : symbol().type().componentCount();
    if (widget == Widget.TEXT
        || sent.size() != wanted
        || (widget == Widget.MENU && !(sent.getFirst() >= 0 && sent.getFirst() < choices.size()))) {
      throw new IllegalArgumentException("no such value for " + key());
    }
    return widget == Widget.MENU
        ? choices.get(sent.getFirst().intValue()).value()
        : numbers(symbol().type(), sent);
  }

  private static Values numbers(OslType type, List<Double> numbers) {
    return type.isInt()
        ? new Values.Ints(numbers.stream().map(Double::intValue).toList())
        : new Values.Floats(numbers.stream().map(Double::floatValue).toList());
  }

  /** The control as the page's script reads it. */
  Map<String, Object> describe(boolean withLayer) {
    Symbol symbol = symbol();
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("key", key());
    json.put("name", ByteStrings.decode(symbol.name()));
    json.put("widget", widget.name().toLowerCase(Locale.ROOT));
    json.put("isInt", symbol.type().isInt());
    json.put("width", symbol.type().componentCount());
    json.put("layer", withLayer ? ByteStrings.decode(layer.name()) : "");
    json.put("choices", choices.stream().map(Choice::label).toList());
    for (String name : List.of("label", "help", "page", "units")) {
      json.put(name, text(symbol, name));
    }
    for (String name : List.of("min", "max", "slidermin", "slidermax")) {
      item(symbol, name)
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
      json.put("text", ByteStrings.decode(String.valueOf(initial.list().getFirst())));
    }
    return json;
  }

  /** The numbers among the values, as JSON can hold them. */
  private static List<Number> finite(Values values) {
    return values.list().stream()
        .filter(Number.class::isInstance)
        .map(Number.class::cast)
        .map(number -> Float.isFinite(number.floatValue()) ? number : (Number) 0)
        .toList();
  }

  private static String text(Symbol symbol, String name) {
    return item(symbol, name)
        .filter(Values.Strings.class::isInstance)
        .map(values -> ByteStrings.decode(String.join("|", ((Values.Strings) values).list())))
        .orElse("");
  }

  private static Optional<Values> item(Symbol symbol, String name) {
    return symbol.metadata().reversed().stream()
        .filter(item -> item.name().equalsIgnoreCase(name))
        .map(Metadata::values)
        .findFirst();
  }
}
