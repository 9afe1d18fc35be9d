package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the symbols of a layer that flow, on any path, into an op that takes derivatives. */
final class DerivativeDemand {
  private DerivativeDemand() {}

  static BitSet of(CodeFrame frame) {
    Map<Integer, List<Op>> writers = new HashMap<>();
    Deque<Integer> pending = new ArrayDeque<>();
    for (Op op : liveOps(frame)) {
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

  /** The ops, less the branches that an int parameter switches off. */
  private static List<Op> liveOps(CodeFrame frame) {
    List<Op> ops = frame.master().ops();
    List<Op> live = new ArrayList<>();
    BitSet dead = new BitSet();
    for (int index = 0; index < ops.size(); index = dead.nextClearBit(index + 1)) {
      Op op = ops.get(index);
      live.add(op);
      if (op.name().equals("if") && isSwitch(frame, op.arg(0))) {
        if (frame.storage(op.arg(0)).get(0).equals(ScalarOps.INT_ZERO)) {
          dead.set(index + 1, op.jump(0));
        } else {
          dead.set(op.jump(0), op.jump(1));
        }
      }
    }
    return live;
  }

  private static boolean isSwitch(CodeFrame frame, int symbol) {
    return frame.master().symbol(symbol).kind().isParam()
        && frame.storage(symbol) instanceof FixedStorage fixed
        && fixed.type().isInt()
        && fixed.isConstant();
  }
}
