package dev.chiaro.internal.renderer.bsdf;

import dev.chiaro.internal.renderer.math.Vec3;

/**
 * How a path meets a surface.
 *
 * @param view the unit direction back along the path
 * @param normal the surface's own, for closures that give none
 * @param inside whether the path meets the back of the surface
 * @param blur the roughness of the path's last bounce, from 0 to 1
 */
public record Viewpoint(Vec3 view, Vec3 normal, boolean inside, float blur) {
  /**
   * MaterialX's lobes are at least as rough as the bounce before them. That trades sharp caustics,
   * which a path tracer seldom finds, for a picture without bright specks.
   */
  static float roughened(float roughness, float blur) {
    return roughness + blur * (1 - roughness);
  }

  /** A closure's normal at unit length. */
  Vec3 unit(Vec3 given) {
    return given.hasDirection() ? given.normalized() : normal;
  }

  /** The same, but tilted just into sight if a bump has turned it away. */
  Vec3 visible(Vec3 given) {
    Vec3 unit = unit(given);
    float cosine = unit.dot(view);
    return cosine > 1e-4f ? unit : unit.plus(view, 1e-4f - cosine).normalized();
  }
}
