package dev.chiaro.internal.x86.encode;

/**
 * The numbers of registers. The general ones are 0 to 15 and the vectors 16 to 31, so a set of
 * registers is an int.
 */
public final class Registers {
  public static final int NONE = -1;
  public static final int COUNT = 32;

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
  public static final int YMM0 = 16;

  /** Holds nothing from one step to the next. */
  public static final int SCRATCH = RAX;

  /** Points at the thread's working memory. */
  public static final int WORKSPACE = RBX;

  /** The same plus four bytes for each point before the current ones, so it addresses columns. */
  public static final int CURSOR = RBP;

  /** Points at the constants, which follow the code. */
  public static final int CONSTANTS = R15;

  /** The sets that values may be given. */
  public static final int GENERAL =
      0xffff & ~(1 << SCRATCH | 1 << WORKSPACE | 1 << RSP | 1 << CURSOR | 1 << CONSTANTS);

  public static final int VECTORS = 0xffff << YMM0;

  private Registers() {}
}
