package dev.chiaro.internal.renderer.scene;

import dev.chiaro.internal.renderer.math.Frame;
import dev.chiaro.internal.renderer.math.Vec3;

/**
 * A pinhole.
 *
 * @param axes x points right, y up and z ahead
 * @param height that of the picture, one unit ahead of the eye
 */
public record Camera(Vec3 eye, Frame axes, float height) {
  /** The picture is as high as the tangent of half of {@code fov}, which is in degrees. */
  public static Camera looking(Vec3 eye, Vec3 ahead, Vec3 up, float fov) {
    Vec3 forward = ahead.normalized();
    Vec3 right = forward.cross(up).normalized();
    float height = (float) StrictMath.tan(Math.toRadians(fov / 2));
    return new Camera(eye, new Frame(right, right.cross(forward), forward), height);
  }
}
