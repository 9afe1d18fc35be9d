package dev.chiaro.internal.renderer.kernel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Backend;
import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.geometry.MeshBuilder;
import dev.chiaro.internal.renderer.geometry.MeshBuilder.Corner;
import dev.chiaro.internal.renderer.geometry.Polygons;
import dev.chiaro.internal.renderer.geometry.Shapes;
import dev.chiaro.internal.renderer.math.Vec3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TreeTest {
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

  private static float[] ray(Vec3 from, Vec3 along, float reach) {
    return new float[] {from.x(), from.y(), from.z(), along.x(), along.y(), along.z(), reach};
  }

  /** For each ray: the triangle, its distance, two corners' weights, and whether it is blocked. */
  private static float[][] cast(Mesh mesh, Backend backend, float[]... rays) {
    return Checks.run("check_ray", backend, Checks.stage(mesh, null).memory().block(), rays);
  }

  @Test
  void theTreeFindsWhatTryingEachTriangleFinds() {
    List<List<Vec3>> soup = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      Vec3 corner = anywhere();
      soup.add(List.of(corner, corner.plus(anywhere(), 0.3f), corner.plus(anywhere(), 0.3f)));
    }
    Mesh mesh = meshOf(soup);
    float[][] rays = new float[500][];
    for (int i = 0; i < rays.length; i++) {
      rays[i] = ray(anywhere(), i % 5 == 0 ? Vec3.Z : anywhere().normalized(), FAR);
    }
    float[] nearest = new float[rays.length];
    Arrays.fill(nearest, FAR);
    for (List<Vec3> one : soup) {
      float[][] alone = cast(meshOf(List.of(one)), Backend.SCALAR, rays);
      for (int i = 0; i < rays.length; i++) {
        nearest[i] = Math.min(nearest[i], alone[i][1]);
      }
    }
    float[][] met = cast(mesh, Backend.SCALAR, rays);
    assertArrayEquals(met, cast(mesh, Backend.WIDE, rays));
    assertArrayEquals(met, cast(mesh, Backend.BYTECODE, rays));
    int hits = 0;
    List<float[]> limited = new ArrayList<>();
    for (int i = 0; i < rays.length; i++) {
      assertEquals(nearest[i], met[i][1]);
      if (met[i][0] >= 0) {
        hits++;
        Vec3 origin = Vec3.at(rays[i], 0);
        Vec3 direction = Vec3.at(rays[i], 1);
        Vec3 point = mesh.position((int) met[i][0], met[i][2], met[i][3]);
        assertEquals(0, point.minus(origin.plus(direction, nearest[i])).length(), 1e-4);
        limited.add(ray(origin, direction, 0.99f * nearest[i]));
        limited.add(ray(origin, direction, 1.01f * nearest[i]));
      }
    }
    float[][] shadows = cast(mesh, Backend.SCALAR, limited.toArray(float[][]::new));
    for (int i = 0; i < shadows.length; i++) {
      assertEquals(i % 2, (int) shadows[i][4]);
    }
    assertTrue(hits > 100);
  }

  @Test
  void noRaySlipsThroughASpheresEdgesOrCorners() {
    MeshBuilder builder = new MeshBuilder();
    Shapes.sphere(builder, Vec3.ZERO, 2, 24, 0);
    Mesh mesh = builder.build();
    assertEquals(4 * Math.PI * 4, mesh.shapeArea(0), 0.3);
    List<float[]> rays = new ArrayList<>();
    for (int triangle = 0; triangle < mesh.size(); triangle++) {
      assertTrue(mesh.facing(triangle).dot(mesh.position(triangle, 0)) > 0, "faces outwards");
      for (float along : new float[] {0, 0.5f}) {
        Vec3 origin = along == 0 ? Vec3.ZERO : anywhere();
        Vec3 direction = mesh.position(triangle, along, 0).minus(origin).normalized();
        rays.add(ray(origin, direction, FAR));
      }
    }
    float[][] met = cast(mesh, Backend.SCALAR, rays.toArray(float[][]::new));
    for (float[] one : met) {
      assertEquals(1, one[4]);
    }
    // These are all ties, which no order of visits may decide.
    assertArrayEquals(met, cast(mesh, Backend.WIDE, rays.toArray(float[][]::new)));
  }

  @Test
  void manyTrianglesInOnePlaceMakeATree() {
    List<Vec3> same = List.of(new Vec3(-1, -1, 1), new Vec3(1, -1, 1), new Vec3(0, 1, 1));
    float[] met =
        cast(meshOf(Collections.nCopies(5000, same)), Backend.SCALAR, ray(Vec3.ZERO, Vec3.Z, FAR))[
            0];
    assertEquals(0, met[0]);
    assertEquals(1, met[1]);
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
