package dev.chiaro.internal.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import dev.chiaro.DataType;
import dev.chiaro.Value;
import java.util.List;

/**
 * Values as JSON: a flat list of their components. JSON has no numbers for NaN and the infinities,
 * so those are the strings {@code NaN}, {@code Infinity} and {@code -Infinity}.
 */
public final class JsonValues {
  private JsonValues() {}

  /** Each float has the fewest digits that bring it back. */
  public static JsonArray components(Value value) {
    JsonArray components = new JsonArray();
    for (int i = 0; i < value.type().components(); i++) {
      if (value.type().holdsStrings()) {
        components.add(value.getString(i));
      } else if (value.type().holdsInts()) {
        components.add(value.getInt(i));
      } else {
        components.add(number(value.getFloat(i)));
      }
    }
    return components;
  }

  public static JsonPrimitive number(float number) {
    return Float.isFinite(number)
        ? new JsonPrimitive(number)
        : new JsonPrimitive(Float.toString(number));
  }

  /**
   * The reverse of {@link #components}.
   *
   * @throws IllegalArgumentException if they do not make a value of the type
   */
  public static Value parse(DataType type, JsonArray components) {
    List<JsonElement> list = components.asList();
    for (JsonElement item : list) {
      if (!(item instanceof JsonPrimitive plain && (plain.isString() || !type.holdsStrings()))) {
        throw new IllegalArgumentException(item + " is no part of a " + type);
      }
    }
    List<String> texts = list.stream().map(JsonElement::getAsString).toList();
    if (type.holdsStrings()) {
      return Value.ofStrings(type, texts.toArray(String[]::new));
    }
    if (type.holdsInts()) {
      return Value.ofInts(type, texts.stream().mapToInt(Integer::parseInt).toArray());
    }
    float[] floats = new float[texts.size()];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = Float.parseFloat(texts.get(i));
    }
    return Value.ofFloats(type, floats);
  }
}
