package dev.chiaro;

/**
 * The arguments of a shader's {@code trace}.
 *
 * <p>It is valid only during the call that is given it. Chiaro implements this interface and may
 * add to it; hosts do not implement it.
 */
public interface Ray {
  /** The vectors of a ray, in common space. */
  enum Part {
    ORIGIN,
    ORIGIN_DX,
    ORIGIN_DY,
    DIRECTION,
    DIRECTION_DX,
    DIRECTION_DY
  }

  /** One coordinate of a vector; {@code axis} is 0, 1 or 2. */
  float get(Part part, int axis);

  /** The {@link Global#TIME} of the point that traces it. */
  float time();

  float minDistance();

  float maxDistance();

  /** Whether the object that is hit should be shaded. */
  boolean shade();

  /** The named set of objects to trace against, or empty for all. */
  String traceSet();
}
