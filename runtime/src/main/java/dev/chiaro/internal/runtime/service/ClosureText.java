package dev.chiaro.internal.runtime.service;

import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.text.Conversion;
import java.util.StringJoiner;

/** Spells a closure as {@code printf} shows it: {@code (1, 1, 1) * diffuse ((0, 0, 1))}. */
final class ClosureText {
  private final Closures closures;

  ClosureText(Closures closures) {
    this.closures = closures;
  }

  String of(int closure) {
    StringJoiner sum = new StringJoiner("\n\t+ ");
    closures.walk(
        closure,
        (component, red, green, blue) ->
            sum.add(tuple(red, green, blue) + " * " + call(component)));
    return sum.toString();
  }

  private String call(int component) {
    ClosureType type = closures.type(component);
    StringJoiner arguments = new StringJoiner(", ", type.name() + " (", ")");
    int scalar = 0;
    for (ClosureType.Parameter parameter : type.parameters()) {
      if (!parameter.keyword().isEmpty()) {
        arguments.add("\"" + parameter.keyword() + "\"");
      }
      arguments.add(value(component, scalar, parameter.type()));
      scalar += parameter.type().componentCount();
    }
    return arguments.toString();
  }

  private String value(int component, int scalar, OslType type) {
    BaseType base = type.base();
    if (type.isArray()) {
      StringJoiner elements = new StringJoiner(", ", "[", "]");
      for (int i = 0; i < type.arrayLength(); i++) {
        elements.add(value(component, scalar + i * base.components(), type.elementType()));
      }
      return elements.toString();
    }
    return switch (base) {
      case INT -> Integer.toString(closures.intAt(component, scalar));
      case FLOAT -> Conversion.GENERAL.format(closures.floatAt(component, scalar));
      case STRING -> "\"" + closures.stringAt(component, scalar) + "\"";
      case CLOSURE -> of(closures.intAt(component, scalar));
      case COLOR, POINT, VECTOR, NORMAL, MATRIX, STRUCT, VOID -> {
        float[] parts = new float[base.components()];
        for (int i = 0; i < parts.length; i++) {
          parts[i] = closures.floatAt(component, scalar + i);
        }
        yield tuple(parts);
      }
    };
  }

  private static String tuple(float... parts) {
    StringJoiner tuple = new StringJoiner(", ", "(", ")");
    for (float part : parts) {
      tuple.add(Conversion.GENERAL.format(part));
    }
    return tuple.toString();
  }
}
