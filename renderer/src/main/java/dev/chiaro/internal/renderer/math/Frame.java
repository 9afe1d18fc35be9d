package dev.chiaro.internal.renderer.math;


/** Three unit axes at right angles. */
public record Frame(Vec3 x, Vec3 y, Vec3 z) {
  public Vec3 toLocal(Vec3 world) {
    return new Vec3(world.dot(x), world.dot(y), world.dot(z));
  }
}
