package dev.chiaro.internal.renderer.math;

/** Functions of one float. */
public final class Scalars {
  public static final float PI = (float) Math.PI;
  public static final float BELOW_ONE = Math.nextDown(1f);

  private Scalars() {}

  public static float square(float x) {
    return x * x;
  }

  /** The square root, or zero below zero. */
  public static float root(float x) {
    return x > 0 ? (float) Math.sqrt(x) : 0;
  }

  /** Holds a value between two bounds. NaN gives the lower. */
  public static float clamp(float x, float low, float high) {
    return x > low ? (x < high ? x : high) : low;
  }

  public static float saturate(float x) {
    return clamp(x, 0, 1);
  }

  public static float exp(float x) {
    return (float) StrictMath.exp(x);
  }

  /** A power of a base that is not negative. */
  public static float pow(float base, float exponent) {
    if (exponent == 5) {
      return square(square(base)) * base;
    }
    return exponent == 0 ? 1 : (float) StrictMath.exp(exponent * StrictMath.log(base));
  }

  /** The sine of an angle in whole turns, by its Taylor series on a quarter turn. */
  public static float sinTurns(float turns) {
    float near = turns - (float) Math.rint(turns);
    float x = 2 * PI * Math.copySign(0.25f - Math.abs(0.25f - Math.abs(near)), near);
    float s = x * x;
    float tail = 1 / 5040f - s * (1 / 362880f - s * (1 / 39916800f));
    return x * (1 - s * (1 / 6f - s * (1 / 120f - s * tail)));
  }

  public static float cosTurns(float turns) {
    return sinTurns(turns + 0.25f);
  }
}
