package dev.chiaro.internal.renderer.scene;

import dev.chiaro.internal.renderer.math.Vec3;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * An XML element that knows its line.
 *
 * @param place where its start tag ends, and so where its text starts
 */
record Element(
    String name,
    FilePlace place,
    Map<String, String> attributes,
    String text,
    List<Element> children) {
  boolean has(String attribute) {
    return attributes.containsKey(attribute);
  }

  String get(String attribute) {
    String value = attributes.get(attribute);
    if (value == null) {
      throw place.error("<" + name + "> needs the attribute '" + attribute + "'");
    }
    return value;
  }

  String get(String attribute, String absent) {
    return attributes.getOrDefault(attribute, absent);
  }

  /** An attribute's words, which commas or spaces part. */
  List<String> words(String attribute) {
    return Arrays.stream(get(attribute).split("[\\s,]+", -1)).filter(w -> !w.isEmpty()).toList();
  }

  float number(String attribute) {
    return place.coordinate(get(attribute).strip());
  }

  int integer(String attribute, int absent, int least, int most) {
    return has(attribute) ? within(attribute, get(attribute).strip(), least, most) : absent;
  }

  /** Reads a word of an attribute as a whole number in a range. */
  int within(String attribute, String word, int least, int most) {
    int value = place.integer(word);
    if (value < least || value > most) {
      throw place.error("'" + attribute + "' must be " + least + " to " + most + ", not " + value);
    }
    return value;
  }

  Vec3 vector(String attribute) {
    List<Float> parts = words(attribute).stream().map(place::coordinate).toList();
    if (parts.size() != 3) {
      throw place.error(
          "'" + attribute + "' needs three numbers, not " + FilePlace.quoted(get(attribute)));
    }
    return new Vec3(parts.get(0), parts.get(1), parts.get(2));
  }

  Vec3 vector(String attribute, Vec3 absent) {
    return has(attribute) ? vector(attribute) : absent;
  }
}
