package dev.chiaro.internal.batched.kernel;

/**
 * The plain loops between floats and ints. A loop writes {@code d} or {@code n}, and reads its
 * float operands from {@code a} and {@code b} and its int operand from {@code n}.
 *
 * <p>C2 vectorises a choice only between floats that are already loaded.
 */
enum MixedLoop {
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
        n[i] = (int) (a[i] == b[i] ? -1f : 0f);
      }
    }
  },
  FLT {
    @Override
    void run(float[] d, int[] n, float[] a, float[] b, int from, int to) {
      for (int i = from; i < to; i++) {
        n[i] = (int) (a[i] < b[i] ? -1f : 0f);
      }
    }
  },
  FLE {
    @Override
    void run(float[] d, int[] n, float[] a, float[] b, int from, int to) {
      for (int i = from; i < to; i++) {
        n[i] = (int) (a[i] <= b[i] ? -1f : 0f);
      }
    }
  },
  SELECT {
    @Override
    void run(float[] d, int[] n, float[] a, float[] b, int from, int to) {
      for (int i = from; i < to; i++) {
        float yes = a[i];
        float no = b[i];
        d[i] = n[i] != 0 ? yes : no;
      }
    }
  };

  @SuppressWarnings("ImmutableEnumChecker") // It never shows in a result.
  private final LoopAge age = new LoopAge();

  /** Runs the lanes, in calls of the length that suits the loop's age. */
  final void pass(float[] d, int[] n, float[] a, float[] b, int from, int to) {
    int start = from;
    if (age.isYoungAfter(to - from)) {
      for (; to - start > LoopAge.SHORT_CALL; start += LoopAge.SHORT_CALL) {
        run(d, n, a, b, start, start + LoopAge.SHORT_CALL);
      }
    }
    run(d, n, a, b, start, to);
  }

  abstract void run(float[] d, int[] n, float[] a, float[] b, int from, int to);
}
