package dev.chiaro.internal.lowering.strings;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Conversion;
import dev.chiaro.internal.bytes.Cursor;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Strings;
import dev.chiaro.internal.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.List;

/** Formats the arguments that {@link ServiceOp} calls a text. For one thread. */
public final class TextArguments {
  private final List<Scalar> types;
  private final int first;
  private final BuiltStrings strings;
  private final IdCache<Integer, Format> formats;

  /** The format is the parameter at {@code first}. */
  public TextArguments(Extern extern, int first, BuiltStrings strings) {
    this.types = extern.parameters();
    this.first = first;
    this.strings = strings;
    formats = new IdCache<>(strings::epoch, id -> new Format(Strings.get(id)));
  }

  public ByteString format(int[] arguments) {
    List<Integer> starts = new ArrayList<>(List.of(first + 2));
    Cursor sizes = new Cursor(Strings.get(arguments[first + 1]));
    for (Integer size = sizes.takeInt(); size != null; size = sizes.takeInt()) {
      starts.add(starts.getLast() + size);
    }
    Format format = formats.get(arguments[first]);
    return format.apply(
        starts.size() - 1,
        (position, conversion, out) -> {
          for (int i = starts.get(position); i < starts.get(position + 1); i++) {
            out.append(i > starts.get(position) ? " " : "");
            append(conversion, types.get(i), arguments[i], out);
            strings.require(out.length());
          }
        });
  }

  private static void append(Conversion conversion, Scalar type, int bits, ByteString.Builder out) {
    switch (type) {
      case BOOL, INT -> out.append(conversion.format(bits));
      case FLOAT -> out.append(conversion.format(Float.intBitsToFloat(bits)));
      case STRING -> out.append(conversion.format(Strings.get(bits)));
    }
  }
}
