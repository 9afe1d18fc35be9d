package dev.chiaro.internal.tools.probe;

import dev.chiaro.internal.bytes.Conversion;
import dev.chiaro.internal.bytes.Escapes;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Strings;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * One operand among the arguments of a probe's call: the index of the part that was touched, and
 * then its cells.
 *
 * @param name empty for a constant or a temporary
 * @param at the position of the index
 * @param width the cells of the part, of which the first {@code cells} are passed
 */
record Reading(String name, OslType type, int at, int cells, int width, boolean isPart) {
  /** The name, with the index of a part. */
  String label(int[] arguments) {
    int index = arguments[at];
    return !isPart || name.isEmpty()
        ? name
        : name + (type.isMatrix() ? "[" + index / 4 + "][" + index % 4 + "]" : "[" + index + "]");
  }

  /** {@code name = value}, or the value alone. */
  String describe(int[] arguments) {
    StringJoiner values = width == 1 ? new StringJoiner("") : new StringJoiner(", ", "(", ")");
    for (int cell = 0; cell < cells; cell++) {
      int bits = arguments[at + 1 + cell];
      values.add(
          switch (type.base()) {
            case INT -> Integer.toString(bits);
            case STRING -> '"' + Escapes.escape(Strings.get(bits)).toString() + '"';
            case CLOSURE ->
                bits == 0 ? "0" : Strings.get(bits).toString().replaceAll("\\p{Cc}+", " ");
            default -> Conversion.GENERAL.format(Float.intBitsToFloat(bits));
          });
    }
    if (cells < width) {
      values.add("...");
    }
    return name.isEmpty() ? values.toString() : label(arguments) + " = " + values;
  }

  boolean holds(int[] arguments, java.util.function.DoublePredicate test) {
    return type.base().isFloatBased()
        && IntStream.range(at + 1, at + 1 + cells)
            .anyMatch(i -> test.test(Float.intBitsToFloat(arguments[i])));
  }
}
