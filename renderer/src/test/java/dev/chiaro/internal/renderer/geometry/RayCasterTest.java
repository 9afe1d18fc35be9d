package dev.chiaro.internal.renderer.geometry;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.renderer.geometry.MeshBuilder.Corner;
import dev.chiaro.internal.renderer.math.Vec3;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RayCasterTest {
  private static final float FAR = Float.POSITIVE_INFINITY;

  private final Random random = new Random(1);

  private Vec3 anywhere() {
    return new Vec3(random.nextFloat(-1, 1), random.nextFloat(-1, 1), random.nextFloat(-1, 1));
  }

  private static Mesh meshOf(List<List<Vec3>> triangles) {
    MeshBuilder mesh = new MeshBuilder();
    for (List<Vec3> points : triangles) {
      Polygons.add(
          mesh,
          points.stream()
              .map(p -> new Corner(mesh.positions().add(p), Mesh.NONE, Mesh.NONE))
              .toList(),
          0);
    }
    return mesh.build();
  }

  @Test
  void theTreeFindsWhatTryingEachTriangleFinds() {
    List<List<Vec3>> soup = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      Vec3 corner = anywhere();
      soup.add(List.of(corner, corner.plus(anywhere(), 0.3f), corner.plus(anywhere(), 0.3f)));
    }
    Mesh mesh = meshOf(soup);
    RayCaster all = new RayCaster(Bvh.of(mesh));
    List<RayCaster> each =
        soup.stream().map(one -> new RayCaster(Bvh.of(meshOf(List.of(one))))).toList();
    int hits = 0;
    for (int ray = 0; ray < 500; ray++) {
      Vec3 origin = anywhere();
      Vec3 direction = ray % 5 == 0 ? Vec3.Z : anywhere().normalized();
      float nearest = FAR;
      for (RayCaster one : each) {
        one.nearest(origin, direction, FAR, RayCaster.NOTHING);
        nearest = Math.min(nearest, one.distance());
      }
      int triangle = all.nearest(origin, direction, FAR, RayCaster.NOTHING);
      assertEquals(nearest, all.distance());
      if (triangle != RayCaster.NOTHING) {
        hits++;
        Vec3 point = mesh.position(triangle, all.second(), all.third());
        assertEquals(0, point.minus(origin.plus(direction, nearest)).length(), 1e-4);
        assertTrue(all.isBlocked(origin, direction, 1.01f * nearest, -1, -1));
        assertFalse(all.isBlocked(origin, direction, 0.99f * nearest, -1, -1));
      }
    }
    assertTrue(hits > 100);
  }

  @Test
  void noRaySlipsThroughASpheresEdgesOrCorners() {
    MeshBuilder builder = new MeshBuilder();
    Shapes.sphere(builder, Vec3.ZERO, 2, 24, 0);
    Mesh mesh = builder.build();
    assertEquals(4 * Math.PI * 4, mesh.shapeArea(0), 0.3);
    RayCaster caster = new RayCaster(Bvh.of(mesh));
    for (int triangle = 0; triangle < mesh.size(); triangle++) {
      assertTrue(mesh.facing(triangle).dot(mesh.position(triangle, 0)) > 0, "faces outwards");
      for (float along : new float[] {0, 0.5f}) {
        Vec3 origin = along == 0 ? Vec3.ZERO : anywhere();
        Vec3 direction = mesh.position(triangle, along, 0).minus(origin).normalized();
        assertTrue(caster.isBlocked(origin, direction, FAR, -1, -1));
      }
    }
  }

  @Test
  void manyTrianglesInOnePlaceMakeATree() {
    List<Vec3> same = List.of(new Vec3(-1, -1, 1), new Vec3(1, -1, 1), new Vec3(0, 1, 1));
    RayCaster caster = new RayCaster(Bvh.of(meshOf(Collections.nCopies(5000, same))));
    assertNotEquals(RayCaster.NOTHING, caster.nearest(Vec3.ZERO, Vec3.Z, FAR, 0));
    assertEquals(1, caster.distance());
  }

  @Test
  void aConcavePolygonKeepsItsAreaFromEachStart() {
    List<Vec3> shape = new ArrayList<>();
    int[] xy = {0, 0, 3, 0, 3, 2, 2, 2, 2, 1, 1, 1, 1, 2, 0, 2};
    for (int i = 0; i < xy.length; i += 2) {
      shape.add(new Vec3(xy[i], 5, xy[i + 1]));
    }
    for (int start = 0; start < shape.size(); start++) {
      Collections.rotate(shape, 1);
      assertEquals(5, meshOf(List.of(shape)).shapeArea(0), 1e-5);
    }
  }
}
