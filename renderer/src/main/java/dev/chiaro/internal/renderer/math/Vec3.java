package dev.chiaro.internal.renderer.math;

/** A point or a direction. */
public record Vec3(float x, float y, float z) {
  public static final Vec3 ZERO = new Vec3(0, 0, 0);
  public static final Vec3 Z = new Vec3(0, 0, 1);

  /** Element {@code index} of an array of triples. */
  public static Vec3 at(float[] triples, int index) {
    return new Vec3(triples[3 * index], triples[3 * index + 1], triples[3 * index + 2]);
  }

  /** Replaces element {@code index} of an array of triples. */
  public void store(float[] triples, int index) {
    triples[3 * index] = x;
    triples[3 * index + 1] = y;
    triples[3 * index + 2] = z;
  }

  public Vec3 plus(Vec3 other) {
    return new Vec3(x + other.x, y + other.y, z + other.z);
  }

  /** This plus {@code scale} times the other. */
  public Vec3 plus(Vec3 other, float scale) {
    return new Vec3(x + scale * other.x, y + scale * other.y, z + scale * other.z);
  }

  public Vec3 minus(Vec3 other) {
    return new Vec3(x - other.x, y - other.y, z - other.z);
  }

  public Vec3 times(float scale) {
    return new Vec3(x * scale, y * scale, z * scale);
  }

  public Vec3 negated() {
    return new Vec3(-x, -y, -z);
  }

  public float dot(Vec3 other) {
    return x * other.x + y * other.y + z * other.z;
  }

  public Vec3 cross(Vec3 other) {
    return new Vec3(
        y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }

  public float length() {
    return (float) Math.sqrt((double) x * x + (double) y * y + (double) z * z);
  }

  /** The unit vector along this one; zero stays zero. */
  public Vec3 normalized() {
    float length = length();
    return times(length > 0 ? 1 / length : 0);
  }

  /** Whether it is finite and not zero. */
  public boolean hasDirection() {
    float size = Math.abs(x) + Math.abs(y) + Math.abs(z);
    return size > 1e-30f && size < Float.POSITIVE_INFINITY;
  }
}
