package dev.chiaro.internal.renderer.shading;

import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.geometry.RayCaster;
import dev.chiaro.internal.renderer.math.Vec3;

/**
 * A point to shade.
 *
 * @param triangle or {@link RayCaster#NOTHING} for the background
 * @param second the weight of the triangle's second corner
 * @param normal the smooth one
 * @param backfacing whether both normals have been turned round to face the beam
 */
public record Hit(
    Beam beam,
    int triangle,
    float second,
    float third,
    Vec3 position,
    Vec3 normal,
    Vec3 flatNormal,
    boolean backfacing) {
  /** A few times the relative error of a position. */
  private static final float CLEARANCE = 1e-6f;

  public static Hit background(Beam beam) {
    return new Hit(beam, RayCaster.NOTHING, 0, 0, Vec3.ZERO, Vec3.ZERO, Vec3.ZERO, false);
  }

  /** A point of a triangle. Only a displacement sees its back as it is. */
  public static Hit on(Mesh mesh, int triangle, float second, float third, Beam beam) {
    Vec3 flat = mesh.facing(triangle).normalized();
    Vec3 smooth = mesh.normal(triangle, second, third, flat);
    boolean back = beam.type() != RayType.DISPLACEMENT && flat.dot(beam.direction()) > 0;
    float side = back ? -1 : 1;
    Vec3 position = mesh.position(triangle, second, third);
    return new Hit(
        beam, triangle, second, third, position, smooth.times(side), flat.times(side), back);
  }

  public boolean isBackground() {
    return triangle == RayCaster.NOTHING;
  }

  /** Where a ray in some direction starts, just off the surface on its side. */
  public Vec3 originTowards(Vec3 direction) {
    float size = Math.abs(position.x()) + Math.abs(position.y()) + Math.abs(position.z());
    return position.plus(flatNormal, Math.copySign(CLEARANCE * size, flatNormal.dot(direction)));
  }

  /** How far the point moves over the surface when the beam takes a unit step across itself. */
  Vec3 footprint(Vec3 across) {
    float cosine = -normal.dot(beam.direction());
    float along = Math.abs(cosine) > 1e-3f ? across.dot(normal) / cosine : 0;
    return across.plus(beam.direction(), along).times(beam.width());
  }
}
