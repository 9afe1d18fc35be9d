package dev.chiaro.internal.runtime.service;

import dev.chiaro.RendererServices;

/** A thread's renderer, and what it knows the points of the current batch by. */
public final class HostPoints {
  /** Gives the time of one of the host's points. */
  @FunctionalInterface
  public interface Times {
    float at(int point);
  }

  final RendererServices renderer;
  private final Times times;
  private int first;

  public HostPoints(RendererServices renderer, Times times) {
    this.renderer = renderer;
    this.times = times;
  }

  void beginBatch(int firstPoint) {
    first = firstPoint;
  }

  /** The host's index of a point of the batch. */
  int index(int point) {
    return first + point;
  }

  float time(int point) {
    return times.at(first + point);
  }
}
