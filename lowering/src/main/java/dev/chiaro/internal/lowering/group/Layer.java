package dev.chiaro.internal.lowering.group;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.Values;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One instance of a master. Parameters are named by their index among the master's symbols, and a
 * struct only by its fields.
 *
 * @param connections those that feed this layer; where two feed the same component the later wins
 * @param outputs the parameters that the host reads after shading
 */
public record Layer(
    ByteString name,
    Master master,
    Map<Integer, InstanceValue> values,
    List<Connection> connections,
    Set<Integer> outputs) {
  public Layer {
    values = Map.copyOf(values);
    connections = List.copyOf(connections);
    outputs = Set.copyOf(outputs);
  }

  /**
   * The type of a parameter in this instance. An unsized array takes its length from a connection,
   * else from its instance value, else from its default.
   */
  public OslType paramType(int symbol) {
    Symbol param = master.symbol(symbol);
    if (!param.type().isUnsizedArray()) {
      return param.type();
    }
    for (Connection connection : connections.reversed()) {
      if (connection.target().symbol() == symbol && connection.target().isWhole()) {
        return param.type().arrayOf(Math.max(1, connection.type().arrayLength()));
      }
    }
    InstanceValue given = values.get(symbol);
    int components = Math.max(1, param.type().base().components());
    return given == null || given.values().size() == 0
        ? param.defaultType()
        : param.type().arrayOf(Math.ceilDiv(given.values().size(), components));
  }

  /** Whether user data may override the parameter. */
  public boolean isInterpolated(int symbol) {
    InstanceValue given = values.get(symbol);
    return given != null ? given.interpolated() : master.symbol(symbol).interpolated(false);
  }

  /** What an interactive parameter holds until the host changes it. */
  public Values interactiveValues(int symbol) {
    InstanceValue given = values.get(symbol);
    return given != null ? given.values() : master.symbol(symbol).values();
  }

  /** Whether the host supplies the parameter's value, in {@link Roots#interactive}. */
  public boolean isInteractive(int symbol) {
    InstanceValue given = values.get(symbol);
    return given != null ? given.interactive() : master.symbol(symbol).interactive();
  }
}
