package dev.chiaro.internal.renderer.shading;

import dev.chiaro.Global;
import dev.chiaro.Needs;
import dev.chiaro.PointArray;
import dev.chiaro.ShadingContext;
import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.math.Frame;
import dev.chiaro.internal.renderer.math.Vec3;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** One thread's arrays of globals and results. Its context is bound to them. */
final class Points {
  /** An array for each component of a triple. */
  static final class Triples {
    final float[] x;
    final float[] y;
    final float[] z;

    Triples(int capacity) {
      x = new float[capacity];
      y = new float[capacity];
      z = new float[capacity];
    }

    void set(int point, Vec3 value) {
      x[point] = value.x();
      y[point] = value.y();
      z[point] = value.z();
    }

    Vec3 get(int point) {
      return new Vec3(x[point], y[point], z[point]);
    }

    PointArray all() {
      return PointArray.of(x, y, z);
    }
  }

  /** Which of the costlier globals a group may read. */
  record Wanted(boolean chart, boolean derivatives) {
    static Wanted by(Needs needs) {
      // The user data s and t, which are also attributes, are u and v.
      boolean asks =
          !needs.lookups(Needs.Kind.USER_DATA).isEmpty()
              || !needs.lookups(Needs.Kind.ATTRIBUTE).isEmpty();
      Set<Global> read = needs.globals();
      Set<Global> charted = Set.of(Global.U, Global.V, Global.DPDU, Global.DPDV);
      return new Wanted(
          asks || !Collections.disjoint(read, charted),
          asks || !needs.derivatives().isEmpty() || read.contains(Global.FLIP_HANDEDNESS));
    }
  }

  final Hit[] hits;
  final Triples uv;
  final Triples uvDx;
  final Triples uvDy;
  final int[] closure;
  final Triples displaced;

  private final Mesh mesh;
  private final Triples position;
  private final Triples positionDx;
  private final Triples positionDy;
  private final Triples direction;
  private final Triples directionDx;
  private final Triples directionDy;
  private final Triples normal;
  private final Triples flatNormal;
  private final Triples alongU;
  private final Triples alongV;
  private final float[] area;
  private final int[] backfacing;
  private final int[] flipped;
  private final int[] rayTypes;

  Points(Mesh mesh, int capacity) {
    this.mesh = mesh;
    hits = new Hit[capacity];
    uv = new Triples(capacity);
    uvDx = new Triples(capacity);
    uvDy = new Triples(capacity);
    closure = new int[capacity];
    displaced = new Triples(capacity);
    position = new Triples(capacity);
    positionDx = new Triples(capacity);
    positionDy = new Triples(capacity);
    direction = new Triples(capacity);
    directionDx = new Triples(capacity);
    directionDy = new Triples(capacity);
    normal = new Triples(capacity);
    flatNormal = new Triples(capacity);
    alongU = new Triples(capacity);
    alongV = new Triples(capacity);
    area = new float[capacity];
    backfacing = new int[capacity];
    flipped = new int[capacity];
    rayTypes = new int[capacity];
  }

  ShadingContext bindInputs(ShadingContext context) {
    return context
        .input(Global.P, position.all())
        .derivatives(Global.P, positionDx.all(), positionDy.all())
        .input(Global.I, direction.all())
        .derivatives(Global.I, directionDx.all(), directionDy.all())
        .input(Global.N, normal.all())
        .input(Global.NG, flatNormal.all())
        .input(Global.U, PointArray.of(uv.x))
        .derivatives(Global.U, PointArray.of(uvDx.x), PointArray.of(uvDy.x))
        .input(Global.V, PointArray.of(uv.y))
        .derivatives(Global.V, PointArray.of(uvDx.y), PointArray.of(uvDy.y))
        .input(Global.DPDU, alongU.all())
        .input(Global.DPDV, alongV.all())
        .input(Global.SURFACE_AREA, PointArray.of(area))
        .input(Global.BACKFACING, PointArray.of(backfacing))
        .input(Global.FLIP_HANDEDNESS, PointArray.of(flipped))
        .rayTypes(PointArray.of(rayTypes));
  }

  void fill(int point, Hit hit, Wanted wanted) {
    hits[point] = hit;
    rayTypes[point] = hit.beam().type().bit();
    position.set(point, hit.position());
    direction.set(point, hit.beam().direction());
    normal.set(point, hit.normal());
    flatNormal.set(point, hit.flatNormal());
    area[point] = hit.isBackground() ? 0 : mesh.shapeArea(hit.triangle());
    backfacing[point] = hit.backfacing() ? 1 : 0;
    if (wanted.derivatives) {
      fillDerivatives(point, hit);
    }
    if (wanted.chart) {
      fillChart(point, hit, wanted.derivatives);
    }
  }

  private void fillDerivatives(int point, Hit hit) {
    Frame across = Frame.around(hit.beam().direction());
    directionDx.set(point, across.x().times(hit.beam().spread()));
    directionDy.set(point, across.y().times(hit.beam().spread()));
    positionDx.set(point, hit.footprint(across.x()));
    positionDy.set(point, hit.footprint(across.y()));
    // The handedness is flipped unless cross(Dx(P), Dy(P)), which points along the beam, agrees
    // with the normal.
    flipped[point] = hit.normal().dot(hit.beam().direction()) < 0 ? 1 : 0;
  }

  private void fillChart(int point, Hit hit, boolean withDerivatives) {
    if (hit.isBackground()) {
      for (Triples values : List.of(uv, uvDx, uvDy, alongU, alongV)) {
        values.set(point, Vec3.ZERO);
      }
      return;
    }
    UvChart chart = UvChart.of(mesh, hit.triangle());
    uv.set(point, chart.uv(hit));
    alongU.set(point, chart.alongU());
    alongV.set(point, chart.alongV());
    if (withDerivatives) {
      uvDx.set(point, chart.change(positionDx.get(point), hit.normal()));
      uvDy.set(point, chart.change(positionDy.get(point), hit.normal()));
    }
  }
}
