package dev.chiaro.internal.renderer.math;

/** Functions of one float. */
public final class Scalars {
  public static final float PI = (float) Math.PI;

  private Scalars() {}

  /** The square root, or zero below zero. */
  public static float root(float x) {
    return x > 0 ? (float) Math.sqrt(x) : 0;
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
