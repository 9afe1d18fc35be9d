package dev.chiaro.internal.batched.kernel;

import dev.chiaro.internal.ir.Type;

/** One pass over columns. Its numbers are places in a {@link Scratch}. */
sealed interface ColumnOp {
  /** The pass that computes a primitive into {@code d}. */
  static ColumnOp of(Shape.Apply node, int d, int a, int b, int c) {
    boolean floats = node.type() == Type.Scalar.FLOAT;
    String name = node.primitive().name();
    return switch (node.primitive()) {
      case BITS, FROMBITS -> new Reinterpret(floats, d, a);
      case FTOI, FEQ, FLT, FLE -> new Mixed(MixedLoop.valueOf(name), a, d, a, b);
      case ITOF -> new Mixed(MixedLoop.ITOF, d, a, d, d);
      case FLIPSIGN -> new Mixed(MixedLoop.FLIPSIGN, d, b, a, a);
      case SELECT ->
          floats ? new Mixed(MixedLoop.SELECT, d, a, b, c) : new Ints(IntLoop.SELECT, d, a, b, c);
      case FADD, FSUB, FMUL, FDIV, FNEG, FABS, SQRT, FLOOR, FMA ->
          new Floats(FloatLoop.valueOf(name), d, a, b, c);
      case ADD,
          SUB,
          MUL,
          DIV,
          REM,
          AND,
          OR,
          XOR,
          NOT,
          SHL,
          ASHR,
          LSHR,
          ROTL,
          MIN,
          MAX,
          EQ,
          LT,
          LE ->
          new Ints(IntLoop.valueOf(name), d, a, b, c);
      case BAND -> new Ints(IntLoop.AND, d, a, b, c);
      case BOR -> new Ints(IntLoop.OR, d, a, b, c);
      case STREQ -> new Ints(IntLoop.EQ, d, a, b, c);
      case DX, DY, DUAL, SLOPE, SPLAT, TOMASK, FROMMASK, FIRST, ANY ->
          throw Kernel.unsupported(node.primitive());
    };
  }

  record Floats(FloatLoop loop, int d, int a, int b, int c) implements ColumnOp {}

  record Ints(IntLoop loop, int d, int a, int b, int c) implements ColumnOp {}

  record Mixed(MixedLoop loop, int d, int n, int a, int b) implements ColumnOp {}

  record Copy(boolean floats, int d, int a) implements ColumnOp {}

  /** C2 vectorises no bit cast, so the bits go through a buffer, in two bulk copies. */
  record Reinterpret(boolean toFloats, int d, int a) implements ColumnOp {}
}
