package dev.chiaro.internal.batched.kernel;

import dev.chiaro.internal.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A shape as a list of passes over columns: the tier that needs no warming up. */
final class LoopProgram {
  /** A place that is a port's column. */
  private record Column(int place, boolean floats, int port) {}

  /** A place with a port's scalar in every lane, or with no port the literal. */
  private record Spread(int place, Type.Scalar type, int port, int literal) {}

  private static final int NO_PORT = -1;

  private final ColumnOp[] ops;
  private final Column[] columns;
  private final Spread[] spreads;

  /** The places of ports and spreads come before those of spare columns. */
  private final int firstSpare;

  private final int spares;

  LoopProgram(Shape shape) {
    Allocation allocation = new Allocation(shape);
    ops = allocation.ops.toArray(new ColumnOp[0]);
    columns = allocation.columns.toArray(new Column[0]);
    spreads = allocation.spreads.toArray(new Spread[0]);
    firstSpare = allocation.firstSpare;
    spares = allocation.spares;
  }

  @SuppressWarnings("IfChainToSwitch") // A pattern switch is slow until C2 has compiled it.
  void run(KernelMemory workspace, int[] ports, int from, int to) {
    Scratch scratch = Scratch.ofThisThread();
    place(scratch, workspace, ports, to);
    float[][] f = scratch.floats;
    int[][] n = scratch.ints;
    // An indirect call costs as much as a short loop. Testing the type here, in place of a virtual
    // method, leaves just one such call for each pass.
    for (ColumnOp op : ops) {
      if (op instanceof ColumnOp.Floats floats) {
        floats.loop().pass(f[floats.d()], f[floats.a()], f[floats.b()], f[floats.c()], from, to);
      } else if (op instanceof ColumnOp.Ints ints) {
        ints.loop().pass(n[ints.d()], n[ints.a()], n[ints.b()], n[ints.c()], from, to);
      } else if (op instanceof ColumnOp.Mixed mixed) {
        mixed.loop().pass(f[mixed.d()], n[mixed.n()], f[mixed.a()], f[mixed.b()], from, to);
      } else if (op instanceof ColumnOp.Reinterpret cast) {
        reinterpret(cast, scratch, from, to - from);
      } else {
        copy((ColumnOp.Copy) op, scratch, from, to - from);
      }
    }
  }

  private void place(Scratch scratch, KernelMemory workspace, int[] ports, int to) {
    scratch.begin(firstSpare, spares);
    for (Column column : columns) {
      if (column.floats) {
        scratch.floats[column.place] = workspace.floats[ports[column.port]];
      } else {
        scratch.ints[column.place] = workspace.ints[ports[column.port]];
      }
    }
    for (Spread spread : spreads) {
      int bits = spread.port == NO_PORT ? spread.literal : workspace.scalars[ports[spread.port]];
      scratch.spread(
          spread.place,
          spread.type == Type.Scalar.FLOAT,
          spread.type == Type.Scalar.BOOL ? -bits : bits,
          to);
    }
  }

  private static void reinterpret(ColumnOp.Reinterpret op, Scratch scratch, int from, int count) {
    if (op.toFloats()) {
      scratch.asInts.put(0, scratch.ints[op.a()], from, count);
      scratch.asFloats.get(0, scratch.floats[op.d()], from, count);
    } else {
      scratch.asFloats.put(0, scratch.floats[op.a()], from, count);
      scratch.asInts.get(0, scratch.ints[op.d()], from, count);
    }
  }

  private static void copy(ColumnOp.Copy op, Scratch scratch, int from, int count) {
    if (op.floats()) {
      System.arraycopy(scratch.floats[op.a()], from, scratch.floats[op.d()], from, count);
    } else {
      System.arraycopy(scratch.ints[op.a()], from, scratch.ints[op.d()], from, count);
    }
  }

  /** Gives each node a place: a port that it is read from or written to, a spread, or a spare. */
  private static final class Allocation {
    final List<ColumnOp> ops = new ArrayList<>();
    final List<Column> columns = new ArrayList<>();
    final List<Spread> spreads = new ArrayList<>();
    final int firstSpare;
    int spares;

    private int next;
    private final int[] portPlaces;

    Allocation(Shape shape) {
      portPlaces = new int[shape.ports()];
      Arrays.fill(portPlaces, -1);
      List<Shape.Node> nodes = shape.nodes();
      int[] lastUse = new int[nodes.size()];
      int[] places = new int[nodes.size()];
      int[] direct = new int[nodes.size()];
      BitSet read = new BitSet();
      BitSet written = new BitSet();
      LoopChoice.@Nullable Pass[] passes = LoopChoice.of(shape);
      int literals = 0;
      for (int i = 0; i < nodes.size(); i++) {
        LoopChoice.Pass pass = passes[i];
        if (pass != null) {
          lastUse[pass.a()] = i;
          lastUse[pass.b()] = i;
          lastUse[pass.c()] = i;
        } else if (nodes.get(i) instanceof Shape.Read source) {
          read.set(source.port());
        } else if (nodes.get(i) instanceof Shape.Literal) {
          literals++;
        }
      }
      firstSpare = shape.ports() + literals;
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
        boolean floats = node.type() == Type.Scalar.FLOAT;
        LoopChoice.Pass pass = passes[i];
        if (pass != null) {
          places[i] = direct[i] >= 0 ? port(direct[i], floats) : spare(busy);
          ops.add(pass.maker().at(places[i], places[pass.a()], places[pass.b()], places[pass.c()]));
          for (int operand : new int[] {pass.a(), pass.b(), pass.c()}) {
            if (lastUse[operand] == i && places[operand] >= firstSpare) {
              busy.clear(places[operand] - firstSpare);
            }
          }
        } else if (node instanceof Shape.Read source) {
          places[i] = port(source.port(), floats);
          // A column that is both copied and overwritten must be saved first.
          if (written.get(source.port()) && lastUse[i] == nodes.size()) {
            places[i] = spare(busy);
            ops.add(new ColumnOp.Copy(floats, places[i], port(source.port(), floats)));
          }
        } else if (!(node instanceof Shape.Apply)) {
          places[i] = next++;
          spreads.add(
              node instanceof Shape.Uniform uniform
                  ? new Spread(places[i], node.type(), uniform.port(), 0)
                  : new Spread(places[i], node.type(), NO_PORT, ((Shape.Literal) node).bits()));
        }
      }
      for (Shape.Write write : shape.writes()) {
        boolean floats = nodes.get(write.node()).type() == Type.Scalar.FLOAT;
        if (places[write.node()] != port(write.port(), floats)) {
          ops.add(new ColumnOp.Copy(floats, port(write.port(), floats), places[write.node()]));
        }
      }
    }

    private int port(int port, boolean floats) {
      if (portPlaces[port] < 0) {
        portPlaces[port] = next++;
        columns.add(new Column(portPlaces[port], floats, port));
      }
      return portPlaces[port];
    }

    private int spare(BitSet busy) {
      int spare = busy.nextClearBit(0);
      busy.set(spare);
      spares = Math.max(spares, spare + 1);
      return firstSpare + spare;
    }
  }
}
