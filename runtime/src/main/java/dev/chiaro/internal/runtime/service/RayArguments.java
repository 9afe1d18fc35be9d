package dev.chiaro.internal.runtime.service;

import dev.chiaro.Ray;
import dev.chiaro.RayBatch;
import java.util.Objects;

/** Shows a renderer the rays of a {@code TRACE} call, and takes its results. */
final class RayArguments extends CallView implements Ray, RayBatch {
  private static final int OPTIONS = 18;

  RayArguments(HostPoints points) {
    super(points, 1);
  }

  @Override
  void ask() {
    if (count() > 1) {
      points.renderer.trace(this);
    } else if (points.renderer.trace(shadingPoint(), this)) {
      hit(0);
    }
  }

  @Override
  public int point(int i) {
    turnTo(i);
    return shadingPoint();
  }

  @Override
  public Ray ray(int i) {
    turnTo(i);
    return this;
  }

  @Override
  public void hit(int i) {
    turnTo(i);
    result(0, 1);
  }

  @Override
  public float get(Part part, int axis) {
    int start =
        switch (part) {
          case ORIGIN -> 0;
          case ORIGIN_DX -> 3;
          case ORIGIN_DY -> 6;
          case DIRECTION -> 9;
          case DIRECTION_DX -> 12;
          case DIRECTION_DY -> 15;
        };
    return number(start + Objects.checkIndex(axis, 3));
  }

  @Override
  public float minDistance() {
    return number(OPTIONS);
  }

  @Override
  public float maxDistance() {
    return number(OPTIONS + 1);
  }

  @Override
  public boolean shade() {
    return bits(OPTIONS + 2) != 0;
  }

  @Override
  public String traceSet() {
    return text(OPTIONS + 3);
  }
}
