package dev.chiaro.internal.batched.vector;

/** What the lanes of a vector hold. A mask belongs to the species that it was made for. */
public enum Lanes {
  FLOATS,
  INTS,
  FLOAT_MASK,
  INT_MASK;

  public boolean isMask() {
    return this == FLOAT_MASK || this == INT_MASK;
  }

  /** The masks of the same species. */
  public Lanes mask() {
    return isOfFloats() ? FLOAT_MASK : INT_MASK;
  }

  boolean isOfFloats() {
    return this == FLOATS || this == FLOAT_MASK;
  }
}
