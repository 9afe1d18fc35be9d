package dev.chiaro.internal.renderer.math;

/** Turns numbers between 0 and 1 into unit vectors around the z axis. */
public final class Directions {
  private Directions() {}

  /** The unit vector at a height, and at an angle in whole turns. */
  public static Vec3 at(float z, float turns) {
    float radius = Scalars.root((1 - z) * (1 + z));
    return new Vec3(radius * Scalars.cosTurns(turns), radius * Scalars.sinTurns(turns), z);
  }
}
