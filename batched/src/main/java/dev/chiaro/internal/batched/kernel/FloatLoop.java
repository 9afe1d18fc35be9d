package dev.chiaro.internal.batched.kernel;

/**
 * The plain loops on floats, named as their primitives, and a few chains of them. Each is behind a
 * virtual call, so that C2 compiles and vectorises it once, by itself, and inlines it nowhere.
 */
enum FloatLoop {
  FADD {
    @Override
    void run(float[] d, float[] a, float[] b, float[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = a[i] + b[i];
      }
    }
  },
  FSUB {
    @Override
    void run(float[] d, float[] a, float[] b, float[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = a[i] - b[i];
      }
    }
  },
  FMUL {
    @Override
    void run(float[] d, float[] a, float[] b, float[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = a[i] * b[i];
      }
    }
  },
  FDIV {
    @Override
    void run(float[] d, float[] a, float[] b, float[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = a[i] / b[i];
      }
    }
  },
  FNEG {
    @Override
    void run(float[] d, float[] a, float[] b, float[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = -a[i];
      }
    }
  },
  FABS {
    @Override
    void run(float[] d, float[] a, float[] b, float[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = Math.abs(a[i]);
      }
    }
  },
  SQRT {
    @Override
    void run(float[] d, float[] a, float[] b, float[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = (float) Math.sqrt(a[i]);
      }
    }
  },
  FLOOR {
    @Override
    void run(float[] d, float[] a, float[] b, float[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = (float) Math.floor(a[i]);
      }
    }
  },
  /** Rounds twice, unlike {@link #FMA}. */
  MULTIPLY_ADD {
    @Override
    void run(float[] d, float[] a, float[] b, float[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = a[i] * b[i] + c[i];
      }
    }
  },
  /** Two products, each rounded. */
  MULTIPLY_TWICE {
    @Override
    void run(float[] d, float[] a, float[] b, float[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = a[i] * b[i] * c[i];
      }
    }
  },
  FMA {
    @Override
    void run(float[] d, float[] a, float[] b, float[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = Math.fma(a[i], b[i], c[i]);
      }
    }
  };

  @SuppressWarnings("ImmutableEnumChecker") // It never shows in a result.
  private final LoopAge age = new LoopAge();

  /** Runs the lanes, in calls of the length that suits the loop's age. */
  final void pass(float[] d, float[] a, float[] b, float[] c, int from, int to) {
    int start = from;
    if (age.isYoungAfter(to - from)) {
      for (; to - start > LoopAge.SHORT_CALL; start += LoopAge.SHORT_CALL) {
        run(d, a, b, c, start, start + LoopAge.SHORT_CALL);
      }
    }
    run(d, a, b, c, start, to);
  }

  abstract void run(float[] d, float[] a, float[] b, float[] c, int from, int to);
}
