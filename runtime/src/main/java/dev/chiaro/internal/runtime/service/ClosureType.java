package dev.chiaro.internal.runtime.service;

import dev.chiaro.internal.frontend.oso.OslType;
import java.util.ArrayList;
import java.util.List;

/**
 * A closure that a renderer implements. A component holds the scalars of its parameters end to end.
 *
 * @param parameters the positional ones, then those given by keyword
 */
public record ClosureType(String name, List<Parameter> parameters) {
  /**
   * One parameter.
   *
   * @param keyword empty for a positional parameter
   */
  public record Parameter(String keyword, OslType type) {}

  public ClosureType {
    parameters = List.copyOf(parameters);
  }

  public static ClosureType of(String name, OslType... positional) {
    List<Parameter> parameters = new ArrayList<>();
    for (OslType type : positional) {
      parameters.add(new Parameter("", type));
    }
    return new ClosureType(name, parameters);
  }

  /** Returns this closure with one more optional parameter, which is zero unless it is given. */
  public ClosureType withKeyword(String keyword, OslType type) {
    List<Parameter> more = new ArrayList<>(parameters);
    more.add(new Parameter(keyword, type));
    return new ClosureType(name, more);
  }

  /** The scalar at which a parameter starts; past the last parameter, the size of them all. */
  public int offset(int parameter) {
    int offset = 0;
    for (int i = 0; i < parameter; i++) {
      offset += parameters.get(i).type().componentCount();
    }
    return offset;
  }
}
