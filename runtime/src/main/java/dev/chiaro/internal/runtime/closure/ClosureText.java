package dev.chiaro.internal.runtime.closure;

import dev.chiaro.ClosureType;
import dev.chiaro.Closures;
import dev.chiaro.DataType;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Conversion;
import dev.chiaro.internal.ir.Strings;
import dev.chiaro.internal.lowering.strings.BuiltStrings;
import java.util.function.IntConsumer;

/** Spells a closure as {@code printf} shows it: {@code (1, 1, 1) * diffuse ((0, 0, 1))}. */
public final class ClosureText {
  private final Closures closures;
  private final BuiltStrings strings;
  private final ByteString.Builder out = new ByteString.Builder();

  private ClosureText(Closures closures, BuiltStrings strings) {
    this.closures = closures;
    this.strings = strings;
  }

  /** Returns the id of the text. */
  public static int of(int closure, ClosureArena closures, BuiltStrings strings) {
    closures.check(closure);
    ClosureText text = new ClosureText(closures, strings);
    text.sum(closures.handle(closure));
    return strings.intern(text.out.build());
  }

  private void sum(int closure) {
    int start = out.length();
    closures.walk(
        closure,
        (component, red, green, blue) -> {
          out.append(out.length() > start ? "\n\t+ " : "");
          float[] weight = {red, green, blue};
          list("(", 3, i -> out.append(Conversion.GENERAL.format(weight[i])), ")");
          ClosureType type = closures.type(component);
          out.append(" * ").append(type.name());
          list(" (", type.parameterCount(), i -> argument(component, type, i), ")");
        });
  }

  private void argument(int component, ClosureType closure, int parameter) {
    if (!closure.keyword(parameter).isEmpty()) {
      out.append('"').append(closure.keyword(parameter)).append("\", ");
    }
    DataType type = closure.parameterType(parameter);
    if (type.isArray()) {
      list("[", type.arrayLength(), i -> element(component, parameter, type.element(), i), "]");
    } else {
      element(component, parameter, type, 0);
    }
  }

  private void element(int component, int parameter, DataType type, int index) {
    int size = type.components();
    IntConsumer number =
        i ->
            out.append(
                Conversion.GENERAL.format(
                    closures.getFloat(component, parameter, index * size + i)));
    if (size > 1) {
      list("(", size, number, ")");
    } else if (type.holdsFloats()) {
      number.accept(0);
    } else if (type.holdsClosures()) {
      sum(closures.getClosure(component, parameter, index));
    } else if (type.holdsStrings()) {
      ByteString bytes = Strings.get(closures.getInt(component, parameter, index));
      out.append('"').append(bytes).append('"');
    } else {
      out.append(closures.getInt(component, parameter, index));
    }
    strings.require(out.length());
  }

  private void list(String open, int count, IntConsumer item, String close) {
    out.append(open);
    for (int i = 0; i < count; i++) {
      out.append(i > 0 ? ", " : "");
      item.accept(i);
    }
    out.append(close);
  }
}
