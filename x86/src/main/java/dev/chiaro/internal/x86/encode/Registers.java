package dev.chiaro.internal.x86.encode;

/**
 * The numbers of registers. The general ones are 0 to 15, the masks 16 to 23 and the vectors 32 to
 * 63, so a set of registers is a long.
 */
public final class Registers {
  public static final int NONE = -1;
  public static final int COUNT = 64;

  public static final int RAX = 0;
  public static final int RCX = 1;
  public static final int RBX = 3;
  public static final int RSP = 4;
  public static final int RBP = 5;
  public static final int RSI = 6;
  public static final int RDI = 7;
  public static final int R12 = 12;
  public static final int R13 = 13;
  public static final int R14 = 14;
  public static final int R15 = 15;
  public static final int K0 = 16;
  public static final int VECTOR0 = 32;

  /** The first of the vectors that only AVX-512 has. */
  static final int VECTOR16 = VECTOR0 + 16;

  /** Holds nothing from one step to the next. */
  public static final int SCRATCH = RAX;

  /** Points at the thread's working memory. */
  public static final int WORKSPACE = RBX;

  /** The same plus four bytes for each point before the current ones, so it addresses columns. */
  public static final int CURSOR = RBP;

  /** Points at the constants, which follow the code. */
  public static final int CONSTANTS = R15;

  /** The sets that values may be given. */
  public static final long GENERAL =
      0xffff & ~(1 << SCRATCH | 1 << WORKSPACE | 1 << RSP | 1 << CURSOR | 1 << CONSTANTS);

  /** An instruction that names K0 as its mask has none, so that one holds no value. */
  public static final long MASKS = 0xfeL << K0;

  public static final long LOW_VECTORS = 0xffffL << VECTOR0;
  public static final long VECTORS = -1L << VECTOR0;

  private Registers() {}
}
