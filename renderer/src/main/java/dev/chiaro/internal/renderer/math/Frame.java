package dev.chiaro.internal.renderer.math;

/** Three unit axes at right angles, of which z is a normal. */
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

  /** The frame whose x is nearest to a tangent, or any if the tangent tells nothing. */
  public static Frame around(Vec3 normal, Vec3 tangent) {
    Vec3 across = normal.cross(tangent);
    if (!(across.dot(across) > 1e-8f * tangent.dot(tangent))) {
      return around(normal);
    }
    Vec3 x = across.cross(normal).normalized();
    return new Frame(x, normal.cross(x), normal);
  }

  public Vec3 toLocal(Vec3 world) {
    return new Vec3(world.dot(x), world.dot(y), world.dot(z));
  }

  public Vec3 toWorld(Vec3 local) {
    return x.times(local.x()).plus(y, local.y()).plus(z, local.z());
  }
}
