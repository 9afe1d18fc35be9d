package dev.chiaro.internal.runtime.group;

import dev.chiaro.internal.bytes.Cursor;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.lowering.group.Connection;
import dev.chiaro.internal.lowering.group.Connection.Port;
import java.util.List;

/** One end of a connection: a parameter of a layer, perhaps with indices, as in {@code c[2][0]}. */
record Endpoint(LayerDraft layer, String text, Port port, OslType type) {

  /** Reads the source of a connection, which may also be a global that the layer's shader uses. */
  static Endpoint source(LayerDraft layer, String text) {
    return read(layer, text, true);
  }

  static Endpoint of(LayerDraft layer, String text) {
    return read(layer, text, false);
  }

  private static Endpoint read(LayerDraft layer, String text, boolean mayBeGlobal) {
    Cursor cursor = new Cursor(text);
    String name = cursor.takeWhile(c -> c != '[').toString();
    int symbol = layer.master.indexOf(name);
    boolean isGlobal = symbol >= 0 && layer.master.symbol(symbol).kind() == SymbolKind.GLOBAL;
    if (layer.param(name) < 0 && !(isGlobal && mayBeGlobal)) {
      throw new DiagnosticException("cannot connect: " + layer.lacks(name));
    }
    OslType type = layer.master.symbol(symbol).type();
    int element = Port.ALL;
    int component = Port.ALL;
    if (type.isArray() && type.base() != BaseType.STRUCT && cursor.take("[")) {
      element = index(cursor, layer.toLayer().paramType(symbol).arrayLength(), text);
      type = type.elementType();
    }
    if ((type.isTriple() || type.isMatrix()) && cursor.take("[")) {
      component = index(cursor, type.componentCount(), text);
      type = OslType.FLOAT;
    }
    if (!cursor.atEnd()) {
      throw new DiagnosticException(
          "cannot connect \"" + text + "\": a " + type + " has no parts to index");
    }
    return new Endpoint(layer, text, new Port(symbol, element, component), type);
  }

  private static int index(Cursor cursor, int length, String text) {
    Integer index = cursor.takeInt();
    if (index == null || !cursor.take("]") || index < 0 || index >= length) {
      throw new DiagnosticException(
          "cannot connect \"" + text + "\": the index must be from 0 to " + (length - 1));
    }
    return index;
  }

  /** Adds the connections that feed {@code target} from here: one, or one for each struct field. */
  void connectTo(Endpoint target, List<Connection> connections) {
    if (!target.symbol().allowConnect()) {
      throw new DiagnosticException(
          "cannot connect to " + target + ": it has the metadata allowconnect=0");
    }
    if (!target.accepts(this)) {
      throw new DiagnosticException(
          "cannot connect " + this + " (" + type + ") to " + target + " (" + target.type + ")");
    }
    if (type.base() != BaseType.STRUCT) {
      connections.add(new Connection(layer.index, port, type, target.port));
    }
    for (int field = 0; field < symbol().structFields().size(); field++) {
      field(field).connectTo(target.field(field), connections);
    }
  }

  private boolean accepts(Endpoint source) {
    OslType given = source.type;
    if (type.isArray() && given.isArray() && (type.isUnsizedArray() || given.isUnsizedArray())) {
      given = given.arrayOf(type.arrayLength());
    }
    boolean fills =
        type.base().isFloatBased() && !type.isArray() && (given.isInt() || given.isFloat());
    return (fills || type.equivalent(given))
        && symbol().structFields().size() == source.symbol().structFields().size();
  }

  private Endpoint field(int field) {
    return of(layer, symbol().name() + "." + symbol().structFields().get(field));
  }

  private Symbol symbol() {
    return layer.master.symbol(port.symbol());
  }

  @Override
  public String toString() {
    return layer.name + "." + text;
  }
}
