package dev.chiaro.internal.frontend.emit;

import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.CodeRange;
import dev.chiaro.internal.frontend.oso.Metadata;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.frontend.oso.Values;
import java.util.ArrayList;
import java.util.List;

/** A symbol in the making. It enters the master only if it is a parameter or an op uses it. */
final class Slot {
  /** The result of an expression that has none. */
  static final Slot VOID = new Slot(SymbolKind.TEMP, OslType.VOID, "", List.of());

  final SymbolKind kind;
  final OslType type;
  final String name;

  /**
   * The fields of a struct; for an array of structs, an array for each field. A field that is an
   * array itself holds the elements of the first struct, then those of the second, and so on.
   */
  final List<Slot> fields;

  /** For a field, the array length that its struct declares; 0 if it is no array. */
  int ownLength;

  Values values = Values.NONE;
  List<Metadata> metadata = List.of();
  CodeRange init = CodeRange.EMPTY;

  /** The position in the master, or -1 before the first use. */
  int index = -1;

  Slot(SymbolKind kind, OslType type, String name, List<Slot> fields) {
    this.kind = kind;
    this.type = type;
    this.name = name;
    this.fields = fields;
  }

  boolean hasFields() {
    return type.base() == BaseType.STRUCT;
  }

  boolean isIntConstant() {
    return kind == SymbolKind.CONST && type.isInt();
  }

  Symbol toSymbol() {
    List<String> fieldNames = new ArrayList<>();
    for (Slot field : fields) {
      fieldNames.add(field.name.substring(name.length() + 1));
    }
    return new Symbol(kind, type, name, values, metadata, fieldNames, init);
  }
}
