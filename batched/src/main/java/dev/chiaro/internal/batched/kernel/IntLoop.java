package dev.chiaro.internal.batched.kernel;

/**
 * The plain loops on ints and bools, as {@link FloatLoop}'s are on floats. C2 vectorises no branch,
 * and no shift by a varying count but a rotation, so those are written in other operations.
 */
enum IntLoop {
  ADD {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = a[i] + b[i];
      }
    }
  },
  SUB {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = a[i] - b[i];
      }
    }
  },
  MUL {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = a[i] * b[i];
      }
    }
  },
  DIV {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = quotient(a[i], b[i]);
      }
    }
  },
  REM {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = (a[i] - quotient(a[i], b[i]) * b[i]) & nonZero(b[i]);
      }
    }
  },
  AND {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = a[i] & b[i];
      }
    }
  },
  OR {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = a[i] | b[i];
      }
    }
  },
  XOR {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = a[i] ^ b[i];
      }
    }
  },
  NOT {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = ~a[i];
      }
    }
  },
  SHL {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = Integer.rotateLeft(a[i], b[i]) & -Integer.rotateLeft(1, b[i]);
      }
    }
  },
  ASHR {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = shiftRight(a[i] ^ (a[i] >> 31), b[i]) ^ (a[i] >> 31);
      }
    }
  },
  LSHR {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = shiftRight(a[i], b[i]);
      }
    }
  },
  ROTL {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = Integer.rotateLeft(a[i], b[i]);
      }
    }
  },
  /** A step of the hash behind every noise. */
  STIR {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = (a[i] ^ b[i]) - Integer.rotateLeft(b[i], c[i]);
      }
    }
  },
  MIN {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = Math.min(a[i], b[i]);
      }
    }
  },
  MAX {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = Math.max(a[i], b[i]);
      }
    }
  },
  EQ {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = ~((a[i] - b[i]) | (b[i] - a[i])) >> 31;
      }
    }
  },
  LT {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = below(a[i], b[i]);
      }
    }
  },
  LE {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = ~below(b[i], a[i]);
      }
    }
  },
  SELECT {
    @Override
    void run(int[] d, int[] a, int[] b, int[] c, int from, int to) {
      for (int i = from; i < to; i++) {
        d[i] = c[i] ^ ((b[i] ^ c[i]) & a[i]);
      }
    }
  };

  @SuppressWarnings("ImmutableEnumChecker") // It never shows in a result.
  private final LoopAge age = new LoopAge();

  /** Runs the lanes, in calls of the length that suits the loop's age. */
  final void pass(int[] d, int[] a, int[] b, int[] c, int from, int to) {
    int start = from;
    if (age.isYoungAfter(to - from)) {
      for (; to - start > LoopAge.SHORT_CALL; start += LoopAge.SHORT_CALL) {
        run(d, a, b, c, start, start + LoopAge.SHORT_CALL);
      }
    }
    run(d, a, b, c, start, to);
  }

  abstract void run(int[] d, int[] a, int[] b, int[] c, int from, int to);

  /** Vectors divide no ints, but doubles do it exactly. By a positive divisor nothing overflows. */
  private static int quotient(int a, int b) {
    return (((int) (a / Math.abs((double) b)) ^ (b >> 31)) - (b >> 31)) & nonZero(b);
  }

  private static int nonZero(int a) {
    return (a | -a) >> 31;
  }

  private static int shiftRight(int a, int count) {
    return Integer.rotateRight(a & -Integer.rotateLeft(1, count), count);
  }

  /** The sign of the difference, corrected where that overflows. */
  private static int below(int a, int b) {
    return ((a - b) ^ ((a ^ b) & ((a - b) ^ a))) >> 31;
  }
}
