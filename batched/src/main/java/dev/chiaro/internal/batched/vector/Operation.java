package dev.chiaro.internal.batched.vector;

/**
 * The vector operations that kernels are made of. Each has its name in {@code VectorOperators}, the
 * interface that it has there, and its number among HotSpot's intrinsics.
 */
public enum Operation {
  LOAD(Form.LOAD),
  STORE(Form.STORE),
  BROADCAST(Form.BROADCAST),
  BLEND(Form.BLEND),
  ABS(Form.UNARY, "Unary", 0),
  NEG(Form.UNARY, "Unary", 1),
  SQRT(Form.UNARY, "Unary", 2),
  ADD(Form.BINARY, "Associative", 4),
  SUB(Form.BINARY, "Binary", 5),
  MUL(Form.BINARY, "Associative", 6),
  DIV(Form.BINARY, "Binary", 7),
  MIN(Form.BINARY, "Associative", 8),
  MAX(Form.BINARY, "Associative", 9),
  AND(Form.BINARY, "Associative", 10),
  OR(Form.BINARY, "Associative", 11),
  XOR(Form.BINARY, "Associative", 12),
  FMA(Form.TERNARY, "Ternary", 13),
  LSHL(Form.SHIFT, "Binary", 14),
  ASHR(Form.SHIFT, "Binary", 15),
  LSHR(Form.SHIFT, "Binary", 16),
  ROL(Form.SHIFT, "Binary", 24),
  EQ(Form.COMPARE, "Comparison", 0),
  LT(Form.COMPARE, "Comparison", 3),
  LE(Form.COMPARE, "Comparison", 5),
  /** Between floats and ints by value, or between their masks. */
  CAST(Form.CONVERT, "Conversion", 17),
  REINTERPRET(Form.CONVERT, "Conversion", 19);

  /** What operations take, in order. */
  enum Form {
    /** An array and an index. */
    LOAD,
    /** An array, an index and a vector. */
    STORE,
    /** The bits of an element, as an int; for a mask, 0 or -1. */
    BROADCAST,
    /** The vector for the lanes outside a mask, that for those in it, and the mask. */
    BLEND,
    UNARY,
    /** Two vectors, or two masks. */
    BINARY,
    TERNARY,
    /** A vector and a vector of counts, which are taken modulo 32. */
    SHIFT,
    /** A vector and one count, from 0 to 31. */
    SHIFT_ALL,
    COMPARE,
    CONVERT
  }

  final Form form;
  final String kind;
  final int opcode;

  Operation(Form form) {
    this(form, "", 0);
  }

  Operation(Form form, String kind, int opcode) {
    this.form = form;
    this.kind = kind;
    this.opcode = opcode;
  }
}
