package dev.chiaro.internal.frontend.lower.code;

import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the symbols of a master that flow, on any path, into an op that takes derivatives. */
final class DerivativeDemand {
  private DerivativeDemand() {}

  static BitSet of(Master master) {
    Map<Integer, List<Op>> writers = new HashMap<>();
    Deque<Integer> pending = new ArrayDeque<>();
    for (Op op : master.ops()) {
      // Every named noise is marked as taking derivatives, though only Gabor noise does.
      if (!op.name().endsWith("noise")) {
        for (int position : op.derivArgs()) {
          if (position >= 0 && position < op.argCount()) {
            pending.add(op.arg(position));
          }
        }
      }
      for (int i = 0; i < op.argCount(); i++) {
        if (op.writes(i)) {
          writers.computeIfAbsent(op.arg(i), _ -> new ArrayList<>(1)).add(op);
        }
      }
    }
    BitSet demanded = new BitSet();
    while (!pending.isEmpty()) {
      int symbol = pending.remove();
      if (!demanded.get(symbol)) {
        demanded.set(symbol);
        for (Op op : writers.getOrDefault(symbol, List.of())) {
          pending.addAll(op.args());
        }
      }
    }
    return demanded;
  }
}
