package dev.chiaro.internal.runtime.service;

import dev.chiaro.internal.ir.Strings;

/** The arguments of a shader's {@code trace}. It is valid only during the call that is given it. */
public final class Ray {
  /** The vectors of a ray, each with its place among the arguments. */
  public enum Part {
    ORIGIN(0),
    ORIGIN_DX(3),
    ORIGIN_DY(6),
    DIRECTION(9),
    DIRECTION_DX(12),
    DIRECTION_DY(15);

    private final int start;

    Part(int start) {
      this.start = start;
    }
  }

  private static final int OPTIONS = 18;

  private int[] bits = {};

  Ray() {}

  Ray over(int[] arguments) {
    bits = arguments;
    return this;
  }

  public float get(Part part, int axis) {
    return Float.intBitsToFloat(bits[part.start + axis]);
  }

  public float minDistance() {
    return Float.intBitsToFloat(bits[OPTIONS]);
  }

  public float maxDistance() {
    return Float.intBitsToFloat(bits[OPTIONS + 1]);
  }

  /** Whether the object that is hit should be shaded. */
  public boolean shade() {
    return bits[OPTIONS + 2] != 0;
  }

  /** The named set of objects to trace against, or empty for all. */
  public String traceSet() {
    return Strings.text(bits[OPTIONS + 3]);
  }
}
