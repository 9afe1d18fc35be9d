package dev.chiaro.internal.runtime;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.ir.exec.Outline;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.group.Roots;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Describes a group to the back ends that lay it out for another machine. */
public final class GroupOutline {
  private GroupOutline() {}

  public static Outline of(GroupSpec group) {
    Map<String, ByteString> labels = new HashMap<>();
    Set<String> closures = new HashSet<>(Set.of(GlobalRoots.CI.output(0)));
    for (int index = 0; index < group.layers().size(); index++) {
      Layer layer = group.layer(index);
      List<Symbol> symbols = layer.master().symbols();
      for (int symbol = 0;
          symbol < symbols.size() && symbols.get(symbol).kind().isParam();
          symbol++) {
        ByteString label = ByteString.concat(layer.name(), ".", symbols.get(symbol).name());
        labels.put(Roots.interactive(index, symbol), label);
        labels.put(Roots.output(index, symbol), label);
        if (symbols.get(symbol).type().base() == BaseType.CLOSURE) {
          closures.add(Roots.output(index, symbol));
        }
      }
    }
    return new Outline(group.name(), group.layers().getLast().name(), labels, closures);
  }
}
