package dev.chiaro.internal.tools.probe;

import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.preprocess.Includes;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Where the ops of a master stand in its author's source. The standard headers are left out. */
final class SourceMap {
  /**
   * Ops of one line that run together.
   *
   * @param depth the branches and loops around them in their function
   * @param region differs from that of the ops before and after each branch and loop
   */
  record Stretch(SourceLine place, int depth, int region) {}

  private enum Use {
    WRITTEN,
    PRIVATE,
    PUBLIC
  }

  private final Master master;
  private final Stretch[] stretches;
  private final BitSet standard = new BitSet();

  /** The locals that code outside one call of a standard function sees. */
  private final BitSet visible = new BitSet();

  private int regions;

  SourceMap(Master master) {
    this.master = master;
    stretches = new Stretch[master.ops().size()];
    map(0, stretches.length, 0);
  }

  Stretch stretch(int op) {
    return stretches[op];
  }

  /** Whether the op is part of a function of a standard header. */
  boolean isStandard(int op) {
    return standard.get(op);
  }

  /** Whether the symbol is a variable, parameter or global that the author wrote of. */
  boolean isNamed(int symbol) {
    Symbol declared = master.symbol(symbol);
    return switch (declared.kind()) {
      case TEMP, CONST -> false;
      case LOCAL -> visible.get(symbol) || !declared.name().startsWith("___");
      case PARAM, OUTPUT_PARAM, GLOBAL -> true;
    };
  }

  private void map(int begin, int end, int depth) {
    for (int index = begin; index < end; ) {
      Op op = master.ops().get(index);
      SourceLine place = new SourceLine(op.file().isEmpty() ? master.name() : op.file(), op.line());
      stretches[index] = new Stretch(place, depth, regions);
      op.args().forEach(visible::set);
      int next = op.jumps().isEmpty() ? index + 1 : op.jumps().getLast();
      if (!op.name().equals("functioncall")) {
        int start = index + 1;
        for (int jump : op.jumps()) {
          regions++;
          map(start, jump, depth + 1);
          regions++;
          start = jump;
        }
      } else if (next > index + 1 && Includes.isStandardName(master.ops().get(index + 1).file())) {
        hide(index, next);
      } else {
        map(index + 1, next, 0);
      }
      index = next;
    }
  }

  /** Puts a standard function on the line of its call. What it writes and then reads is its own. */
  private void hide(int call, int end) {
    Map<Integer, Use> uses = new HashMap<>();
    for (int index = call + 1; index < end; index++) {
      stretches[index] = stretches[call];
      standard.set(index);
      Op op = master.ops().get(index);
      for (int arg = op.argCount() - 1; arg >= 0; arg--) {
        if (op.reads(arg)) {
          uses.merge(op.arg(arg), Use.PUBLIC, (was, _) -> was == Use.PUBLIC ? was : Use.PRIVATE);
        } else {
          uses.putIfAbsent(op.arg(arg), Use.WRITTEN);
        }
      }
    }
    uses.forEach((symbol, use) -> visible.set(symbol, visible.get(symbol) || use != Use.PRIVATE));
  }
}
