package dev.chiaro.internal.renderer.geometry;

import dev.chiaro.internal.renderer.geometry.MeshBuilder.Corner;
import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.renderer.math.Vec3;

/** Cuts spheres and quads into triangles. */
public final class Shapes {
  private Shapes() {}

  /**
   * Adds a sphere of {@code rings} rings between its poles, in 4 rings^2 triangles. From the top
   * (+y) down v grows, and u goes round from -z by way of -x.
   */
  public static void sphere(MeshBuilder mesh, Vec3 centre, float radius, int rings, int material) {
    mesh.beginShape();
    int around = 2 * rings;
    Corner top = onSphere(mesh, centre, radius, new Vec3(0, 1, 0), 0, 0);
    Corner bottom = onSphere(mesh, centre, radius, new Vec3(0, -1, 0), 0, 1);
    Corner[] above = {};
    for (int row = 0; row < rings; row++) {
      float v = (row + 0.5f) / rings;
      Corner[] ring = new Corner[around + 1];
      for (int i = 0; i < around; i++) {
        float u = (float) i / around;
        Vec3 polar = Directions.at(Directions.sinTurns(v / 2 + 0.25f), u);
        ring[i] = onSphere(mesh, centre, radius, new Vec3(-polar.y(), polar.z(), -polar.x()), u, v);
      }
      ring[around] = withUv(mesh, ring[0], 1, v);
      for (int i = 0; i < around; i++) {
        float middle = (i + 0.5f) / around;
        if (row == 0) {
          mesh.triangle(withUv(mesh, top, middle, 0), ring[i], ring[i + 1], material);
        } else {
          mesh.triangle(above[i + 1], above[i], ring[i], material);
          mesh.triangle(above[i + 1], ring[i], ring[i + 1], material);
        }
        if (row == rings - 1) {
          mesh.triangle(withUv(mesh, bottom, middle, 1), ring[i + 1], ring[i], material);
        }
      }
      above = ring;
    }
  }

  private static Corner onSphere(
      MeshBuilder mesh, Vec3 centre, float radius, Vec3 normal, float u, float v) {
    return new Corner(
        mesh.positions().add(centre.plus(normal, radius)),
        mesh.normals().add(normal),
        mesh.uvs().add(new Vec3(u, v, 0)));
  }

  private static Corner withUv(MeshBuilder mesh, Corner corner, float u, float v) {
    return new Corner(corner.position(), corner.normal(), mesh.uvs().add(new Vec3(u, v, 0)));
  }

  /** Adds a parallelogram of {@code cells} by {@code cells} pairs of triangles. */
  public static void quad(
      MeshBuilder mesh, Vec3 corner, Vec3 alongU, Vec3 alongV, int cells, int material) {
    mesh.beginShape();
    Corner[] before = {};
    for (int row = 0; row <= cells; row++) {
      Corner[] line = new Corner[cells + 1];
      for (int i = 0; i <= cells; i++) {
        Vec3 uv = new Vec3((float) i / cells, (float) row / cells, 0);
        int position = mesh.positions().add(corner.plus(alongU, uv.x()).plus(alongV, uv.y()));
        line[i] = new Corner(position, Mesh.NONE, mesh.uvs().add(uv));
      }
      for (int i = 0; i + 1 < before.length; i++) {
        mesh.triangle(before[i], before[i + 1], line[i + 1], material);
        mesh.triangle(before[i], line[i + 1], line[i], material);
      }
      before = line;
    }
  }
}
