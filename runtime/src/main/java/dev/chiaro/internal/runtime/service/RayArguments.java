package dev.chiaro.internal.runtime.service;

import dev.chiaro.Ray;
import java.util.Objects;

/** Reads a ray from the arguments of a call. */
final class RayArguments implements Ray {
  private static final int OPTIONS = 18;

  private int[] bits = {};

  Ray over(int[] arguments) {
    bits = arguments;
    return this;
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
    return Float.intBitsToFloat(bits[start + Objects.checkIndex(axis, 3)]);
  }

  @Override
  public float minDistance() {
    return Float.intBitsToFloat(bits[OPTIONS]);
  }

  @Override
  public float maxDistance() {
    return Float.intBitsToFloat(bits[OPTIONS + 1]);
  }

  @Override
  public boolean shade() {
    return bits[OPTIONS + 2] != 0;
  }

  @Override
  public String traceSet() {
    return HostText.of(bits[OPTIONS + 3]);
  }
}
