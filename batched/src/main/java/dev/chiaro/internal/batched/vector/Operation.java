package dev.chiaro.internal.batched.vector;

/**
 * The vector operations that kernels are made of. Each has its name in {@code VectorOperators}, and
 * the interface that it has there.
 */
public enum Operation {
  LOAD(Form.LOAD),
  STORE(Form.STORE),
  BROADCAST(Form.BROADCAST),
  BLEND(Form.BLEND),
  ABS(Form.UNARY, "Unary"),
  NEG(Form.UNARY, "Unary"),
  SQRT(Form.UNARY, "Unary"),
  ADD(Form.BINARY, "Associative"),
  SUB(Form.BINARY, "Binary"),
  MUL(Form.BINARY, "Associative"),
  DIV(Form.BINARY, "Binary"),
  MIN(Form.BINARY, "Associative"),
  MAX(Form.BINARY, "Associative"),
  AND(Form.BINARY, "Associative"),
  OR(Form.BINARY, "Associative"),
  XOR(Form.BINARY, "Associative"),
  FMA(Form.TERNARY, "Ternary"),
  LSHL(Form.SHIFT, "Binary"),
  ASHR(Form.SHIFT, "Binary"),
  LSHR(Form.SHIFT, "Binary"),
  ROL(Form.SHIFT, "Binary"),
  EQ(Form.COMPARE, "Comparison"),
  LT(Form.COMPARE, "Comparison"),
  LE(Form.COMPARE, "Comparison"),
  /** Between floats and ints by value, or between their masks. */
  CAST(Form.CONVERT, "Conversion"),
  REINTERPRET(Form.CONVERT, "Conversion");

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

  Operation(Form form) {
    this(form, "");
  }

  Operation(Form form, String kind) {
    this.form = form;
    this.kind = kind;
  }
}
