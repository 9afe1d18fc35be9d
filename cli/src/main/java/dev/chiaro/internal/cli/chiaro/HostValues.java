package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.DataType;
import dev.chiaro.Datum;
import dev.chiaro.Value;
import dev.chiaro.internal.renderer.scene.GivenValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The user data and attributes of a command line. A value takes the type that a shader asks for.
 */
final class HostValues implements GivenValues {
  private record Reading(String text, DataType type, int index) {}

  @Option(
      names = "--userdata",
      paramLabel = "NAME=VALUE",
      description = "User data, for an interpolated parameter or getattribute, such as wear=0.3.")
  private Map<String, String> userData = new LinkedHashMap<>();

  @Option(
      names = "--attribute",
      paramLabel = "[OBJECT/]NAME=VALUE",
      description = "What getattribute finds, such as object:seed=7.")
  private Map<String, String> attributes = new LinkedHashMap<>();

  private final Map<Reading, Optional<Value>> values = new ConcurrentHashMap<>();

  /** The flags, for the recipe of a tile. */
  String recipe() {
    StringBuilder text = new StringBuilder();
    new TreeMap<>(userData)
        .forEach((name, value) -> text.append(" --userdata " + name + "=" + value));
    new TreeMap<>(attributes)
        .forEach((name, value) -> text.append(" --attribute " + name + "=" + value));
    return text.toString();
  }

  @Override
  public boolean attribute(String object, String name, int index, Datum result) {
    return answer(attributes.get(object.isEmpty() ? name : object + "/" + name), index, result)
        || (object.isEmpty() && answer(userData.get(name), index, result));
  }

  @Override
  public boolean userData(String name, Datum result) {
    return answer(userData.get(name), -1, result);
  }

  private boolean answer(@Nullable String text, int index, Datum result) {
    if (text == null) {
      return false;
    }
    Optional<Value> value =
        values.computeIfAbsent(new Reading(text, result.type(), index), HostValues::read);
    if (value.isEmpty() || !result.set(value.get())) {
      return false;
    }
    result.holdsForAll();
    return true;
  }

  private static Optional<Value> read(Reading reading) {
    String text = reading.text;
    if (reading.index >= 0) {
      List<String> parts = List.of(text.split(",", -1));
      long from = (long) reading.index * reading.type.components();
      if (from + reading.type.components() > parts.size()) {
        return Optional.empty();
      }
      text = String.join(",", parts.subList((int) from, (int) from + reading.type.components()));
    }
    Value value = ShaderInput.parse(reading.type, text);
    // One number fills a triple.
    return Optional.ofNullable(
        value != null && reading.type.isTriple() && !value.type().isTriple()
            ? Value.of(value.getFloat(0), value.getFloat(0), value.getFloat(0))
            : value);
  }
}
