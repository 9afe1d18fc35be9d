package dev.chiaro;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * A closure that a renderer implements, such as {@code diffuse}. Its parameters are numbered from
 * 0: the positional ones, then those given by keyword. It is immutable.
 */
public final class ClosureType {
  private final int id;
  private final String name;
  private final List<DataType> types;
  private final List<String> keywords;
  private final List<Optional<Value>> defaults;

  private ClosureType(
      int id,
      String name,
      List<DataType> types,
      List<String> keywords,
      List<Optional<Value>> defaults) {
    for (DataType type : types) {
      if (type.components() == 0 || type.arrayLength() < 0) {
        throw new IllegalArgumentException("closure '" + name + "' cannot take a " + type);
      }
    }
    this.id = id;
    this.name = name;
    this.types = types;
    this.keywords = keywords;
    this.defaults = defaults;
  }

  /**
   * Describes a closure by the name and the parameters that shaders declare for it.
   *
   * @param id any number, for the renderer to switch on
   */
  public static ClosureType of(int id, String name, DataType... positional) {
    return new ClosureType(
        id,
        name,
        List.of(positional),
        Collections.nCopies(positional.length, ""),
        Collections.nCopies(positional.length, Optional.empty()));
  }

  /** Returns this closure with one more optional parameter, which is zero unless it is given. */
  public ClosureType withKeyword(String keyword, DataType type) {
    return with(keyword, type, Optional.empty());
  }

  /** The same with the value that it has unless it is given, which also says its type. */
  public ClosureType withKeyword(String keyword, Value byDefault) {
    return with(keyword, byDefault.type(), Optional.of(byDefault));
  }

  private ClosureType with(String keyword, DataType type, Optional<Value> byDefault) {
    if (keyword.isEmpty()) {
      throw new IllegalArgumentException("a keyword of closure '" + name + "' is empty");
    }
    return new ClosureType(
        id,
        name,
        appended(types, type),
        appended(keywords, keyword),
        appended(defaults, byDefault));
  }

  private static <T> List<T> appended(List<T> list, T last) {
    List<T> longer = new ArrayList<>(list);
    longer.add(last);
    return List.copyOf(longer);
  }

  public int id() {
    return id;
  }

  public String name() {
    return name;
  }

  public int parameterCount() {
    return types.size();
  }

  public DataType parameterType(int parameter) {
    return types.get(parameter);
  }

  /** The keyword of a parameter, or empty for a positional one. */
  public String keyword(int parameter) {
    return keywords.get(parameter);
  }

  /** The default that a keyword parameter was given. */
  public Optional<Value> defaultValue(int parameter) {
    return defaults.get(parameter);
  }

  @Override
  public String toString() {
    return name;
  }
}
