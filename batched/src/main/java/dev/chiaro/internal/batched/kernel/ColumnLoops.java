package dev.chiaro.internal.batched.kernel;

import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;

import dev.chiaro.internal.ir.Primitive;

/**
 * One plain loop for each primitive. Each is a method of its own, so the JIT compiles it early and
 * vectorises it by itself, and no branch stands where bit arithmetic will do.
 */
final class ColumnLoops {
  private ColumnLoops() {}

  static void add(float[] d, float[] a, float[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] + b[i];
    }
  }

  static void subtract(float[] d, float[] a, float[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] - b[i];
    }
  }

  static void multiply(float[] d, float[] a, float[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] * b[i];
    }
  }

  static void divide(float[] d, float[] a, float[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] / b[i];
    }
  }

  static void negate(float[] d, float[] a, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = -a[i];
    }
  }

  static void abs(float[] d, float[] a, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = Math.abs(a[i]);
    }
  }

  static void sqrt(float[] d, float[] a, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = (float) Math.sqrt(a[i]);
    }
  }

  static void fma(float[] d, float[] a, float[] b, float[] c, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = Math.fma(a[i], b[i], c[i]);
    }
  }

  static void flipSign(float[] d, float[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = intBitsToFloat(floatToRawIntBits(a[i]) ^ (b[i] & Integer.MIN_VALUE));
    }
  }

  static void equal(int[] d, float[] a, float[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] == b[i] ? -1 : 0;
    }
  }

  static void less(int[] d, float[] a, float[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] < b[i] ? -1 : 0;
    }
  }

  static void lessOrEqual(int[] d, float[] a, float[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] <= b[i] ? -1 : 0;
    }
  }

  static void add(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] + b[i];
    }
  }

  static void subtract(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] - b[i];
    }
  }

  static void multiply(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] * b[i];
    }
  }

  static void and(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] & b[i];
    }
  }

  static void or(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] | b[i];
    }
  }

  static void xor(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] ^ b[i];
    }
  }

  static void shiftLeft(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] << b[i];
    }
  }

  static void shiftRight(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] >> b[i];
    }
  }

  static void shiftRightUnsigned(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = a[i] >>> b[i];
    }
  }

  static void divide(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = Primitive.divide(a[i], b[i]);
    }
  }

  static void remainder(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = Primitive.remainder(a[i], b[i]);
    }
  }

  static void rotate(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = Integer.rotateLeft(a[i], b[i]);
    }
  }

  static void min(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = Math.min(a[i], b[i]);
    }
  }

  static void max(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = Math.max(a[i], b[i]);
    }
  }

  static void equal(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = ~((a[i] - b[i]) | (b[i] - a[i])) >> 31;
    }
  }

  static void less(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = below(a[i], b[i]);
    }
  }

  static void lessOrEqual(int[] d, int[] a, int[] b, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = ~below(b[i], a[i]);
    }
  }

  static void not(int[] d, int[] a, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = ~a[i];
    }
  }

  static void select(int[] d, int[] a, int[] b, int[] c, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = blend(a[i], b[i], c[i]);
    }
  }

  static void select(float[] d, int[] a, float[] b, float[] c, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = intBitsToFloat(blend(a[i], floatToRawIntBits(b[i]), floatToRawIntBits(c[i])));
    }
  }

  static void bits(int[] d, float[] a, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = floatToRawIntBits(a[i]);
    }
  }

  static void fromBits(float[] d, int[] a, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = intBitsToFloat(a[i]);
    }
  }

  static void toFloat(float[] d, int[] a, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = (float) a[i];
    }
  }

  static void toInt(int[] d, float[] a, int from, int to) {
    for (int i = from; i < to; i++) {
      d[i] = (int) a[i];
    }
  }

  private static int blend(int mask, int yes, int no) {
    return no ^ ((yes ^ no) & mask);
  }

  /** The sign of the difference, corrected where that overflows. */
  private static int below(int a, int b) {
    return ((a - b) ^ ((a ^ b) & ((a - b) ^ a))) >> 31;
  }
}
