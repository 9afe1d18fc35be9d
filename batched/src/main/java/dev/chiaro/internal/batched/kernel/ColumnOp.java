package dev.chiaro.internal.batched.kernel;

import dev.chiaro.internal.ir.Type;
import java.util.Arrays;

/** One pass over columns. Its numbers are places in a {@link Workspace}. */
sealed interface ColumnOp {
  void run(Workspace w, int[] ports, int from, int to);

  /** The pass that computes a node into {@code d}, given the places of the nodes before it. */
  static ColumnOp of(Shape.Node node, int d, int[] places) {
    return switch (node) {
      case Shape.Apply apply ->
          apply(apply, d, places[apply.a()], places[apply.b()], places[apply.c()]);
      case Shape.Read read -> new Copy(node.type(), d, read.port());
      case Shape.Uniform uniform -> new Fill(node.type(), d, uniform.port(), 0);
      case Shape.Literal literal -> new Fill(node.type(), d, Fill.NO_PORT, literal.bits());
    };
  }

  private static ColumnOp apply(Shape.Apply node, int d, int a, int b, int c) {
    boolean floats = node.type() == Type.Scalar.FLOAT;
    String name = node.primitive().name();
    return switch (node.primitive()) {
      case BITS, FTOI, FEQ, FLT, FLE -> new Mixed(MixedLoop.valueOf(name), a, d, a, b);
      case FROMBITS, ITOF -> new Mixed(MixedLoop.valueOf(name), d, a, d, d);
      case FLIPSIGN -> new Mixed(MixedLoop.FLIPSIGN, d, b, a, a);
      case SELECT ->
          floats ? new Mixed(MixedLoop.SELECT, d, a, b, c) : new Ints(IntLoop.SELECT, d, a, b, c);
      default ->
          floats
              ? new Floats(FloatLoop.valueOf(name), d, a, b, c)
              : new Ints(IntLoop.of(node.primitive()), d, a, b, c);
    };
  }

  record Floats(FloatLoop loop, int d, int a, int b, int c) implements ColumnOp {
    @Override
    public void run(Workspace w, int[] p, int from, int to) {
      loop.run(w.floatsAt(d, p), w.floatsAt(a, p), w.floatsAt(b, p), w.floatsAt(c, p), from, to);
    }
  }

  record Ints(IntLoop loop, int d, int a, int b, int c) implements ColumnOp {
    @Override
    public void run(Workspace w, int[] p, int from, int to) {
      loop.run(w.intsAt(d, p), w.intsAt(a, p), w.intsAt(b, p), w.intsAt(c, p), from, to);
    }
  }

  record Mixed(MixedLoop loop, int d, int n, int a, int b) implements ColumnOp {
    @Override
    public void run(Workspace w, int[] p, int from, int to) {
      loop.run(w.floatsAt(d, p), w.intsAt(n, p), w.floatsAt(a, p), w.floatsAt(b, p), from, to);
    }
  }

  record Copy(Type.Scalar type, int d, int a) implements ColumnOp {
    @Override
    public void run(Workspace w, int[] p, int from, int to) {
      if (type == Type.Scalar.FLOAT) {
        System.arraycopy(w.floatsAt(a, p), from, w.floatsAt(d, p), from, to - from);
      } else {
        System.arraycopy(w.intsAt(a, p), from, w.intsAt(d, p), from, to - from);
      }
    }
  }

  /** Puts a port's scalar in every lane, or with no port the literal. */
  record Fill(Type.Scalar type, int d, int port, int literal) implements ColumnOp {
    static final int NO_PORT = -1;

    @Override
    public void run(Workspace w, int[] p, int from, int to) {
      int bits = port == NO_PORT ? literal : w.scalars[p[port]];
      if (type == Type.Scalar.FLOAT) {
        Arrays.fill(w.floatsAt(d, p), from, to, Float.intBitsToFloat(bits));
      } else {
        Arrays.fill(w.intsAt(d, p), from, to, type == Type.Scalar.BOOL ? -bits : bits);
      }
    }
  }
}
