package dev.chiaro.internal.runtime.group;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Conversion;
import dev.chiaro.internal.bytes.Escapes;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.lowering.group.Connection;
import dev.chiaro.internal.lowering.group.Connection.Port;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.InstanceValue;
import dev.chiaro.internal.lowering.group.Layer;
import java.util.TreeMap;

/** Serializes a group as {@link GroupReader} reads it. Outputs and entry layers are left out. */
public final class GroupWriter {
  /** Nine digits bring every float back unchanged. */
  private static final Conversion EXACT = Conversion.general(9);

  private GroupWriter() {}

  public static ByteString write(GroupSpec group) {
    ByteString.Builder out = new ByteString.Builder();
    for (Layer layer : group.layers()) {
      new TreeMap<>(layer.values())
          .forEach((symbol, value) -> parameter(layer.master().symbol(symbol), value, out));
      out.append("shader ")
          .append(layer.master().name())
          .append(' ')
          .append(word(layer.name()))
          .append(" ;\n");
      for (Connection connection : layer.connections()) {
        out.append("connect ");
        port(group.layer(connection.sourceLayer()), connection.source(), out);
        port(layer, connection.target(), out);
        out.append(";\n");
      }
    }
    return out.build();
  }

  private static void parameter(Symbol symbol, InstanceValue value, ByteString.Builder out) {
    boolean plain = !value.interpolated() && !value.interactive() && !symbol.hasInitOps();
    if (value.values().size() == 0 || (plain && value.values().equals(symbol.values()))) {
      return;
    }
    out.append("param ")
        .append(Parameter.padded(symbol.name(), symbol.type(), value.values()).type().toString());
    out.append(' ').append(symbol.name());
    out.append(' ').append(value.values().spell(" ", EXACT));
    out.append(value.interpolated() ? " [[int interpolated=1]]" : "");
    out.append(value.interactive() ? " [[int interactive=1]]" : "").append(" ;\n");
  }

  private static void port(Layer layer, Port port, ByteString.Builder out) {
    ByteString.Builder path =
        new ByteString.Builder()
            .append(layer.name())
            .append("." + layer.master().symbol(port.symbol()).name());
    for (int index : new int[] {port.element(), port.component()}) {
      path.append(index == Port.ALL ? "" : "[" + index + "]");
    }
    out.append(word(path.build())).append(' ');
  }

  private static ByteString word(ByteString name) {
    boolean isPlain =
        !name.latin1().startsWith("\"") && name.latin1().chars().allMatch(GroupReader::isInWord);
    return isPlain ? name : ByteString.concat('"', Escapes.escape(name), '"');
  }
}
