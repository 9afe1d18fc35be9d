package dev.chiaro.internal.frontend.oso;

import java.util.Arrays;

/**
 * The first and last op that read, or that write, each symbol: the {@code %read} and {@code %write}
 * hints that the reference expects. A use inside a loop counts for the whole outermost loop.
 */
final class Lifetimes {
  private final int[] first;
  private final int[] last;

  Lifetimes(Master master, boolean writes) {
    first = new int[master.symbols().size()];
    last = new int[first.length];
    Arrays.fill(first, Integer.MAX_VALUE);
    Arrays.fill(last, -1);
    int begin = 0;
    int end = 0;
    for (int index = 0; index < master.ops().size(); index++) {
      Op op = master.ops().get(index);
      if (index >= end) {
        begin = index;
        end = op.isLoop() ? op.jump(3) : index + 1;
      }
      for (int position = 0; position < op.argCount(); position++) {
        if (writes ? op.writes(position) : op.reads(position)) {
          first[op.arg(position)] = Math.min(first[op.arg(position)], begin);
          last[op.arg(position)] = end - 1;
        }
      }
    }
  }

  String of(int symbol) {
    return first[symbol] + "," + last[symbol];
  }
}
