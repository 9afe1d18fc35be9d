package dev.chiaro.internal.renderer.math;

/** Three unit axes at right angles. */
public record Frame(Vec3 x, Vec3 y, Vec3 z) {
  /** Some frame around a unit normal (Duff and others, 2017). */
  public static Frame around(Vec3 n) {
    float sign = Math.copySign(1, n.z());
    float a = -1 / (sign + n.z());
    float b = n.x() * n.y() * a;
    return new Frame(
        new Vec3(1 + sign * n.x() * n.x() * a, sign * b, -sign * n.x()),
        new Vec3(b, sign + n.y() * n.y() * a, -n.y()),
        n);
  }

  public Vec3 toLocal(Vec3 world) {
    return new Vec3(world.dot(x), world.dot(y), world.dot(z));
  }
}
