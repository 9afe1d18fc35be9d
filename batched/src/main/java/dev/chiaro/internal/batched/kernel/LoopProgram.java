package dev.chiaro.internal.batched.kernel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A shape as a list of passes over columns: the tier that needs no warming up. */
final class LoopProgram {
  private final ColumnOp[] ops;
  private final int spares;

  LoopProgram(Shape shape) {
    Allocation allocation = new Allocation(shape);
    ops = allocation.ops.toArray(new ColumnOp[0]);
    spares = allocation.spares;
  }

  void run(Workspace w, int[] p, int from, int to) {
    w.reserveSpares(spares);
    for (ColumnOp op : ops) {
      op.run(w, p, from, to);
    }
  }

  /** Gives each node a place: the port that it is read from or written to, or a spare column. */
  private static final class Allocation {
    final List<ColumnOp> ops = new ArrayList<>();
    int spares;

    Allocation(Shape shape) {
      List<Shape.Node> nodes = shape.nodes();
      int[] lastUse = new int[nodes.size()];
      int[] places = new int[nodes.size()];
      int[] direct = new int[nodes.size()];
      BitSet read = new BitSet();
      BitSet written = new BitSet();
      for (int i = 0; i < nodes.size(); i++) {
        if (nodes.get(i) instanceof Shape.Apply apply) {
          lastUse[apply.a()] = i;
          lastUse[apply.b()] = i;
          lastUse[apply.c()] = i;
        } else if (nodes.get(i) instanceof Shape.Read source) {
          read.set(source.port());
        }
      }
      Arrays.fill(direct, -1);
      for (Shape.Write write : shape.writes()) {
        lastUse[write.node()] = nodes.size();
        written.set(write.port());
        if (!read.get(write.port())) {
          direct[write.node()] = write.port();
        }
      }
      BitSet busy = new BitSet();
      for (int i = 0; i < nodes.size(); i++) {
        Shape.Node node = nodes.get(i);
        // A column that is both copied and overwritten must be saved first.
        if (node instanceof Shape.Read source
            && !(written.get(source.port()) && lastUse[i] == nodes.size())) {
          places[i] = source.port();
          continue;
        }
        places[i] = direct[i] >= 0 ? direct[i] : ~busy.nextClearBit(0);
        if (places[i] < 0) {
          busy.set(~places[i]);
          spares = Math.max(spares, busy.length());
        }
        ops.add(ColumnOp.of(node, places[i], places));
        if (node instanceof Shape.Apply apply) {
          for (int operand : new int[] {apply.a(), apply.b(), apply.c()}) {
            if (lastUse[operand] == i && places[operand] < 0) {
              busy.clear(~places[operand]);
            }
          }
        }
      }
      for (Shape.Write write : shape.writes()) {
        if (places[write.node()] != write.port()) {
          ops.add(
              new ColumnOp.Copy(
                  nodes.get(write.node()).type(), write.port(), places[write.node()]));
        }
      }
    }
  }
}
