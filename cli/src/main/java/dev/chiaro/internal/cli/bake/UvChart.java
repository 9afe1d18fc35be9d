package dev.chiaro.internal.cli.bake;

import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.math.Vec3;

/**
 * The texture coordinates of a triangle, held in x and y, and how they lie on it.
 *
 * @param uvSecond their change along {@code toSecond}, the edge to the second corner
 */
record UvChart(Vec3 uvFirst, Vec3 uvSecond, Vec3 uvThird, Vec3 toSecond, Vec3 toThird) {
  static UvChart of(Mesh mesh, int triangle) {
    Vec3 uv = mesh.uv(triangle, 0);
    Vec3 first = mesh.position(triangle, 0);
    return new UvChart(
        uv,
        mesh.uv(triangle, 1).minus(uv),
        mesh.uv(triangle, 2).minus(uv),
        mesh.position(triangle, 1).minus(first),
        mesh.position(triangle, 2).minus(first));
  }

  /** The derivative of position by u; zero if the coordinates span no area. */
  Vec3 alongU() {
    return toSecond.times(uvThird.y()).plus(toThird, -uvSecond.y()).times(perUvArea());
  }

  Vec3 alongV() {
    return toThird.times(uvSecond.x()).plus(toSecond, -uvThird.x()).times(perUvArea());
  }

  private float perUvArea() {
    return inverse(uvSecond.cross(uvThird).z());
  }

  private static float inverse(float x) {
    return Math.abs(x) > 1e-30f ? 1 / x : 0;
  }
}
