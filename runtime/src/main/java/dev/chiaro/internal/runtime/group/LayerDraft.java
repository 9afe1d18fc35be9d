package dev.chiaro.internal.runtime.group;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.lowering.group.Connection;
import dev.chiaro.internal.lowering.group.InstanceValue;
import dev.chiaro.internal.lowering.group.Layer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A layer that is still being given values, connections and outputs. */
final class LayerDraft {
  final int index;
  final ByteString name;
  final Master master;
  final Map<Integer, InstanceValue> values = new HashMap<>();
  final List<Connection> connections = new ArrayList<>();
  final Set<Integer> outputs = new HashSet<>();

  LayerDraft(int index, ByteString name, Master master) {
    this.index = index;
    this.name = name;
    this.master = master;
  }

  /** The symbol index of a parameter, or -1. */
  int param(String param) {
    int symbol = master.indexOf(param);
    return symbol >= 0 && master.symbol(symbol).kind().isParam() ? symbol : -1;
  }

  String lacks(String param) {
    return "layer \""
        + name
        + "\" (shader \""
        + master.name()
        + "\") has no parameter \""
        + param
        + "\"";
  }

  Layer toLayer() {
    return new Layer(name, master, values, connections, outputs);
  }
}
