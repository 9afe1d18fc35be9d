package dev.chiaro.internal.batched.kernel;

import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A shape as a list of calls of {@link ColumnLoops}: the tier that needs no warming up. */
final class LoopProgram {
  private enum Action {
    APPLY,
    FILL,
    FILL_LITERAL,
    COPY
  }

  /** {@code d}, and for an application or copy the operands, are places in a workspace. */
  private record Op(
      Action action, Primitive primitive, Type.Scalar type, int d, int a, int b, int c) {}

  private final Op[] ops;
  private final int spares;

  LoopProgram(Shape shape) {
    Allocation allocation = new Allocation(shape);
    ops = allocation.ops.toArray(new Op[0]);
    spares = allocation.spares;
  }

  void run(Workspace w, int[] p, int from, int to) {
    w.reserveSpares(spares);
    for (Op op : ops) {
      boolean isFloat = op.type == Type.Scalar.FLOAT;
      if (op.action == Action.APPLY) {
        if (isFloat) {
          floats(op, w, p, from, to);
        } else {
          ints(op, w, p, from, to);
        }
      } else if (op.action == Action.COPY) {
        if (isFloat) {
          System.arraycopy(w.floatsAt(op.a, p), from, w.floatsAt(op.d, p), from, to - from);
        } else {
          System.arraycopy(w.intsAt(op.a, p), from, w.intsAt(op.d, p), from, to - from);
        }
      } else {
        int bits = op.action == Action.FILL ? w.scalars[p[op.a]] : op.a;
        if (isFloat) {
          Arrays.fill(w.floatsAt(op.d, p), from, to, Float.intBitsToFloat(bits));
        } else {
          Arrays.fill(w.intsAt(op.d, p), from, to, op.type == Type.Scalar.BOOL ? -bits : bits);
        }
      }
    }
  }

  private static void floats(Op op, Workspace w, int[] p, int from, int to) {
    float[] d = w.floatsAt(op.d, p);
    switch (op.primitive) {
      case FROMBITS -> ColumnLoops.fromBits(d, w.intsAt(op.a, p), from, to);
      case ITOF -> ColumnLoops.toFloat(d, w.intsAt(op.a, p), from, to);
      case FLIPSIGN -> ColumnLoops.flipSign(d, w.floatsAt(op.a, p), w.intsAt(op.b, p), from, to);
      case SELECT ->
          ColumnLoops.select(
              d, w.intsAt(op.a, p), w.floatsAt(op.b, p), w.floatsAt(op.c, p), from, to);
      case FMA ->
          ColumnLoops.fma(
              d, w.floatsAt(op.a, p), w.floatsAt(op.b, p), w.floatsAt(op.c, p), from, to);
      default -> arithmetic(op.primitive, d, w.floatsAt(op.a, p), w.floatsAt(op.b, p), from, to);
    }
  }

  private static void arithmetic(
      Primitive primitive, float[] d, float[] a, float[] b, int from, int to) {
    switch (primitive) {
      case FADD -> ColumnLoops.add(d, a, b, from, to);
      case FSUB -> ColumnLoops.subtract(d, a, b, from, to);
      case FMUL -> ColumnLoops.multiply(d, a, b, from, to);
      case FDIV -> ColumnLoops.divide(d, a, b, from, to);
      case FNEG -> ColumnLoops.negate(d, a, from, to);
      case FABS -> ColumnLoops.abs(d, a, from, to);
      case SQRT -> ColumnLoops.sqrt(d, a, from, to);
      default -> throw Kernel.unsupported(primitive);
    }
  }

  private static void ints(Op op, Workspace w, int[] p, int from, int to) {
    int[] d = w.intsAt(op.d, p);
    switch (op.primitive) {
      case BITS -> ColumnLoops.bits(d, w.floatsAt(op.a, p), from, to);
      case FTOI -> ColumnLoops.toInt(d, w.floatsAt(op.a, p), from, to);
      case FEQ -> ColumnLoops.equal(d, w.floatsAt(op.a, p), w.floatsAt(op.b, p), from, to);
      case FLT -> ColumnLoops.less(d, w.floatsAt(op.a, p), w.floatsAt(op.b, p), from, to);
      case FLE -> ColumnLoops.lessOrEqual(d, w.floatsAt(op.a, p), w.floatsAt(op.b, p), from, to);
      case SELECT ->
          ColumnLoops.select(d, w.intsAt(op.a, p), w.intsAt(op.b, p), w.intsAt(op.c, p), from, to);
      default -> arithmetic(op.primitive, d, w.intsAt(op.a, p), w.intsAt(op.b, p), from, to);
    }
  }

  private static void arithmetic(Primitive primitive, int[] d, int[] a, int[] b, int from, int to) {
    switch (primitive) {
      case ADD -> ColumnLoops.add(d, a, b, from, to);
      case SUB -> ColumnLoops.subtract(d, a, b, from, to);
      case MUL -> ColumnLoops.multiply(d, a, b, from, to);
      case DIV -> ColumnLoops.divide(d, a, b, from, to);
      case REM -> ColumnLoops.remainder(d, a, b, from, to);
      case AND, BAND -> ColumnLoops.and(d, a, b, from, to);
      case OR, BOR -> ColumnLoops.or(d, a, b, from, to);
      case XOR -> ColumnLoops.xor(d, a, b, from, to);
      case NOT -> ColumnLoops.not(d, a, from, to);
      case SHL -> ColumnLoops.shiftLeft(d, a, b, from, to);
      case ASHR -> ColumnLoops.shiftRight(d, a, b, from, to);
      case LSHR -> ColumnLoops.shiftRightUnsigned(d, a, b, from, to);
      case ROTL -> ColumnLoops.rotate(d, a, b, from, to);
      case MIN -> ColumnLoops.min(d, a, b, from, to);
      case MAX -> ColumnLoops.max(d, a, b, from, to);
      case EQ, STREQ -> ColumnLoops.equal(d, a, b, from, to);
      case LT -> ColumnLoops.less(d, a, b, from, to);
      case LE -> ColumnLoops.lessOrEqual(d, a, b, from, to);
      default -> throw Kernel.unsupported(primitive);
    }
  }

  /** Gives each node a place: the port that it is read from or written to, or a spare column. */
  private static final class Allocation {
    final List<Op> ops = new ArrayList<>();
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
        ops.add(op(node, places[i], places));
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
          ops.add(move(Action.COPY, nodes.get(write.node()), write.port(), places[write.node()]));
        }
      }
    }

    private static Op op(Shape.Node node, int place, int[] places) {
      if (node instanceof Shape.Apply apply) {
        return new Op(
            Action.APPLY,
            apply.primitive(),
            node.type(),
            place,
            places[apply.a()],
            places[apply.b()],
            places[apply.c()]);
      }
      if (node instanceof Shape.Read read) {
        return move(Action.COPY, node, place, read.port());
      }
      return node instanceof Shape.Uniform uniform
          ? move(Action.FILL, node, place, uniform.port())
          : move(Action.FILL_LITERAL, node, place, ((Shape.Literal) node).bits());
    }

    private static Op move(Action action, Shape.Node node, int place, int source) {
      return new Op(action, Primitive.SPLAT, node.type(), place, source, 0, 0);
    }
  }
}
