package dev.chiaro.internal.runtime.scalar;

/**
 * The primitives that would need a branch in bytecode. As calls they keep generated methods short
 * and straight, and no branch that is first taken late deoptimises one. The JIT inlines them all.
 */
public final class BranchingPrimitives {
  private BranchingPrimitives() {}

  public static int feq(float a, float b) {
    return a == b ? 1 : 0;
  }

  public static int flt(float a, float b) {
    return a < b ? 1 : 0;
  }

  public static int fle(float a, float b) {
    return a <= b ? 1 : 0;
  }

  public static int eq(int a, int b) {
    return a == b ? 1 : 0;
  }

  public static int lt(int a, int b) {
    return a < b ? 1 : 0;
  }

  public static int le(int a, int b) {
    return a <= b ? 1 : 0;
  }

  public static int select(int condition, int yes, int no) {
    return condition != 0 ? yes : no;
  }

  public static float select(int condition, float yes, float no) {
    return condition != 0 ? yes : no;
  }

  public static float flipsign(float x, int sign) {
    return Float.intBitsToFloat(Float.floatToRawIntBits(x) ^ (sign & Integer.MIN_VALUE));
  }
}
