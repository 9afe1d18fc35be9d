package dev.chiaro.internal.batched.kernel;

/**
 * The plain loops between floats and ints. A loop writes {@code d} or {@code n}, and reads its
 * float operands from {@code a} and {@code b} and its int operand from {@code n}.
 */
enum MixedLoop {
  BITS {
    @Override
    void run(float[] d, int[] n, float[] a, float[] b, int from, int to) {
      for (int i = from; i < to; i++) {
        n[i] = Float.floatToRawIntBits(a[i]);
      }
    }
  },
  FROMBITS {
    @Override
    void run(float[] d, int[] n, float[] a, float[] b, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = Float.intBitsToFloat(n[i]);
      }
    }
  },
  ITOF {
    @Override
    void run(float[] d, int[] n, float[] a, float[] b, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = (float) n[i];
      }
    }
  },
  FTOI {
    @Override
    void run(float[] d, int[] n, float[] a, float[] b, int from, int to) {
      for (int i = from; i < to; i++) {
        n[i] = (int) a[i];
      }
    }
  },
  FLIPSIGN {
    @Override
    void run(float[] d, int[] n, float[] a, float[] b, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = a[i] * (float) (n[i] >> 31 | 1);
      }
    }
  },
  FEQ {
    @Override
    void run(float[] d, int[] n, float[] a, float[] b, int from, int to) {
      for (int i = from; i < to; i++) {
        n[i] = a[i] == b[i] ? -1 : 0;
      }
    }
  },
  FLT {
    @Override
    void run(float[] d, int[] n, float[] a, float[] b, int from, int to) {
      // Only a negative difference becomes the least int; zero and NaN become 0.
      for (int i = from; i < to; i++) {
        n[i] = (int) ((a[i] - b[i]) * Float.POSITIVE_INFINITY) >> 31;
      }
    }
  },
  FLE {
    @Override
    void run(float[] d, int[] n, float[] a, float[] b, int from, int to) {
      for (int i = from; i < to; i++) {
        n[i] = a[i] <= b[i] ? -1 : 0;
      }
    }
  },
  SELECT {
    @Override
    void run(float[] d, int[] n, float[] a, float[] b, int from, int to) {
      // This loop is not vectorised, and often all lanes agree.
      int sum = 0;
      for (int i = from; i < to; i++) {
        sum -= n[i];
      }
      if (sum == 0 || sum == to - from) {
        System.arraycopy(sum == 0 ? b : a, from, d, from, to - from);
        return;
      }
      for (int i = from; i < to; i++) {
        int no = Float.floatToRawIntBits(b[i]);
        d[i] = Float.intBitsToFloat(no ^ ((Float.floatToRawIntBits(a[i]) ^ no) & n[i]));
      }
    }
  };

  abstract void run(float[] d, int[] n, float[] a, float[] b, int from, int to);
}
