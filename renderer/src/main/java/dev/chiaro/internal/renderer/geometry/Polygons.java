package dev.chiaro.internal.renderer.geometry;

import dev.chiaro.internal.renderer.geometry.MeshBuilder.Corner;
import dev.chiaro.internal.renderer.math.Frame;
import dev.chiaro.internal.renderer.math.Vec3;
import java.util.ArrayList;
import java.util.List;

/** Cuts a polygon into triangles by clipping ears, so that it may be concave. */
public final class Polygons {
  /** The time to cut one may grow with the cube of this. */
  public static final int MAX_CORNERS = 1024;

  private record Point(Corner corner, float x, float y) {}

  private Polygons() {}

  public static void add(MeshBuilder mesh, List<Corner> corners, int material) {
    if (corners.size() == 3) {
      mesh.triangle(corners.get(0), corners.get(1), corners.get(2), material);
      return;
    }
    List<Point> left = flattened(mesh, corners);
    while (left.size() >= 3) {
      int tip = findEar(left);
      mesh.triangle(
          at(left, tip - 1).corner, at(left, tip).corner, at(left, tip + 1).corner, material);
      left.remove(tip);
    }
  }

  /** The corners in the polygon's mean plane, where they run anticlockwise. */
  private static List<Point> flattened(MeshBuilder mesh, List<Corner> corners) {
    Vec3 origin = mesh.positions().get(corners.getFirst().position());
    List<Vec3> offsets =
        corners.stream().map(c -> mesh.positions().get(c.position()).minus(origin)).toList();
    Vec3 normal = Vec3.ZERO;
    for (int i = 1; i + 1 < offsets.size(); i++) {
      normal = normal.plus(offsets.get(i).cross(offsets.get(i + 1)));
    }
    Frame plane = Frame.around(normal.normalized());
    List<Point> points = new ArrayList<>();
    for (int i = 0; i < corners.size(); i++) {
      Vec3 flat = plane.toLocal(offsets.get(i));
      points.add(new Point(corners.get(i), flat.x(), flat.y()));
    }
    return points;
  }

  /** A convex corner whose triangle holds no other. A polygon that crosses itself may have none. */
  private static int findEar(List<Point> points) {
    for (int tip = 1; tip <= points.size(); tip++) {
      Point a = at(points, tip - 1);
      Point b = at(points, tip);
      Point c = at(points, tip + 1);
      if (turn(a, b, c) > 0
          && points.stream()
              .noneMatch(p -> turn(a, b, p) > 0 && turn(b, c, p) > 0 && turn(c, a, p) >= 0)) {
        return tip % points.size();
      }
    }
    return 1;
  }

  private static Point at(List<Point> points, int index) {
    return points.get(Math.floorMod(index, points.size()));
  }

  /** Positive if c lies to the left of the line from a to b. */
  private static float turn(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  }
}
