package dev.chiaro.internal.renderer.math;

/** Turns numbers between 0 and 1 into unit vectors around the z axis. */
public final class Directions {
  private Directions() {}

  /** The unit vector at a height, and at an angle in whole turns. */
  public static Vec3 at(float z, float turns) {
    float radius = (float) Math.sqrt(Math.max((1 - z) * (1 + z), 0));
    return new Vec3(radius * sinTurns(turns + 0.25f), radius * sinTurns(turns), z);
  }

  /** The sine of an angle in whole turns, by its Taylor series on a quarter turn. */
  public static float sinTurns(float turns) {
    float near = turns - (float) Math.rint(turns);
    float x = 2 * (float) Math.PI * Math.copySign(0.25f - Math.abs(0.25f - Math.abs(near)), near);
    float s = x * x;
    float tail = 1 / 5040f - s * (1 / 362880f - s * (1 / 39916800f));
    return x * (1 - s * (1 / 6f - s * (1 / 120f - s * tail)));
  }
}
