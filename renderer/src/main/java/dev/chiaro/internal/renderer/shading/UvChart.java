package dev.chiaro.internal.renderer.shading;

import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.math.Vec3;

/**
 * The texture coordinates of a triangle, held in x and y, and how they lie on it.
 *
 * @param uvSecond their change along {@code toSecond}, the edge to the second corner
 */
public record UvChart(Vec3 uvFirst, Vec3 uvSecond, Vec3 uvThird, Vec3 toSecond, Vec3 toThird) {
  public static UvChart of(Mesh mesh, int triangle) {
    Vec3 uv = mesh.uv(triangle, 0);
    Vec3 first = mesh.position(triangle, 0);
    return new UvChart(
        uv,
        mesh.uv(triangle, 1).minus(uv),
        mesh.uv(triangle, 2).minus(uv),
        mesh.position(triangle, 1).minus(first),
        mesh.position(triangle, 2).minus(first));
  }

  public Vec3 uv(Hit hit) {
    return uvFirst.plus(uvSecond, hit.second()).plus(uvThird, hit.third());
  }

  /** The derivative of position by u; zero if the coordinates span no area. */
  public Vec3 alongU() {
    return toSecond.times(uvThird.y()).plus(toThird, -uvSecond.y()).times(perUvArea());
  }

  public Vec3 alongV() {
    return toThird.times(uvSecond.x()).plus(toSecond, -uvThird.x()).times(perUvArea());
  }

  private float perUvArea() {
    return inverse(uvSecond.cross(uvThird).z());
  }

  /** The change of the coordinates for a step, as seen along a normal. */
  Vec3 change(Vec3 step, Vec3 normal) {
    Vec3 turned = normal.cross(step).times(inverse(normal.dot(toSecond.cross(toThird))));
    return uvSecond.times(turned.dot(toThird)).plus(uvThird, -turned.dot(toSecond));
  }

  private static float inverse(float x) {
    return Math.abs(x) > 1e-30f ? 1 / x : 0;
  }
}
