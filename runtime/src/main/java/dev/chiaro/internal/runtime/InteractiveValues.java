package dev.chiaro.internal.runtime;

import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.group.Roots;
import dev.chiaro.internal.lowering.strings.BuiltStrings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The values of a group's interactive parameters at one moment, by the names of their roots. */
record InteractiveValues(Map<String, Values> byRoot) {

  static InteractiveValues initial(GroupSpec group) {
    Map<String, Values> values = new HashMap<>();
    for (int index = 0; index < group.layers().size(); index++) {
      Layer layer = group.layer(index);
      List<Symbol> symbols = layer.master().symbols();
      for (int symbol = 0;
          symbol < symbols.size() && symbols.get(symbol).kind().isParam();
          symbol++) {
        if (layer.isInteractive(symbol)) {
          values.put(Roots.interactive(index, symbol), layer.interactiveValues(symbol));
        }
      }
    }
    return new InteractiveValues(values);
  }

  InteractiveValues with(int layer, int symbol, Values values) {
    Map<String, Values> changed = new HashMap<>(byRoot);
    changed.put(Roots.interactive(layer, symbol), values);
    return new InteractiveValues(changed);
  }

  void storeIn(Columns columns, BuiltStrings strings) {
    byRoot.forEach(
        (root, values) -> {
          for (int cell = 0; cell < values.size() && columns.has(root); cell++) {
            int bits =
                switch (values) {
                  case Values.Ints _, Values.None _ -> values.intAt(cell);
                  case Values.Floats _ -> Float.floatToRawIntBits(values.floatAt(cell));
                  case Values.Strings _ -> strings.intern(values.stringAt(cell));
                };
            columns.setBits(root, cell, 0, bits);
          }
        });
  }
}
