package dev.chiaro.internal.cli.testshade;

import dev.chiaro.Value;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Cursor;
import dev.chiaro.internal.cli.testshade.CommandLine.Use;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.lowering.strings.Substrings;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.group.ValueLists;
import java.util.List;

/** What a flag says, such as {@code --param:type=color:interactive=1 tint 1,0.5,0}. */
record ParameterFlag(String name, Value value, boolean isInterpolated, boolean isInteractive) {

  /** The flag's last two operands are the name and the value. */
  static ParameterFlag read(Use use) {
    String name = use.text(use.operands().size() - 2);
    String text = use.operands().getLast();
    OslType type = guess(text);
    boolean interpolated = false;
    boolean interactive = false;
    List<String> modifiers = List.of(use.word().split(":", -1));
    for (String modifier : modifiers.subList(1, modifiers.size())) {
      String value = modifier.substring(modifier.indexOf('=') + 1);
      switch (modifier.split("=", 2)[0]) {
        case "type" -> type = named(value);
        case "lockgeom" -> interpolated = value.equals("0");
        case "interpolated" -> interpolated = !value.equals("0");
        case "interactive" -> interactive = !value.equals("0");
        default ->
            throw new DiagnosticException("unknown modifier '" + modifier + "' in " + use.word());
      }
    }
    Value value = Internals.get().value(type, values(use, text, type));
    return new ParameterFlag(name, value, interpolated, interactive);
  }

  private static OslType named(String name) {
    OslType type = OslType.parse(name);
    if (type == null || type.base() == BaseType.VOID || type.base() == BaseType.CLOSURE) {
      throw new DiagnosticException("'" + name + "' is not a type that a value can have");
    }
    return type;
  }

  private static Values values(Use use, String text, OslType type) {
    if (type.base() == BaseType.STRING) {
      int limit = type.isUnsizedArray() ? OslType.MAX_ARRAY_LENGTH : type.componentCount();
      return new Values.Strings(Substrings.split(ByteString.of(text), ByteString.of(","), limit));
    }
    Values values = ValueLists.read(new Cursor(text), type, ",");
    if (values.size() == 0) {
      throw new DiagnosticException(use.word() + " needs a number, not '" + text + "'");
    }
    return values;
  }

  /** A matrix or a vector if the text starts with enough numbers; an int or float if it is one. */
  private static OslType guess(String text) {
    Cursor cursor = new Cursor(text);
    int numbers = 0;
    while ((numbers == 0 || cursor.take(",")) && cursor.takeFloat() != null) {
      numbers++;
    }
    if (numbers >= 3) {
      return numbers >= 16 ? OslType.MATRIX : OslType.VECTOR;
    }
    if (numbers != 1 || !cursor.atEnd() || text.contains(",")) {
      return OslType.STRING;
    }
    Cursor whole = new Cursor(text);
    return whole.takeInt() != null && whole.atEnd() ? OslType.INT : OslType.FLOAT;
  }
}
