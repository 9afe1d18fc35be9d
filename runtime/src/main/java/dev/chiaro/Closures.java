package dev.chiaro;

/**
 * The closures that a context's last call made. A closure is an int handle, and 0 is the empty one.
 * It is a weighted sum of <em>components</em>, each a call of a registered {@link ClosureType}.
 * Handles are valid until the context shades again, and a stale one is an {@link
 * IllegalStateException}. Reading allocates nothing, but to decode a string that is not ASCII.
 *
 * <p>Chiaro implements this interface and may add to it; hosts do not implement it.
 */
public interface Closures {
  /** Receives the components of a closure. */
  @FunctionalInterface
  interface Visitor {
    /** Takes a component's handle and its total weight. It may walk the component's closures. */
    void component(int component, float red, float green, float blue);
  }

  /** Visits the components from left to right. */
  void walk(int closure, Visitor visitor);

  ClosureType type(int component);

  /**
   * Reads a parameter that holds floats.
   *
   * @param parameter its position in the {@link ClosureType}
   * @param index which of its floats: 0 for a plain float, 0 to 2 for a triple, and so on
   */
  float getFloat(int component, int parameter, int index);

  /** Like {@link #getFloat}, for ints. */
  int getInt(int component, int parameter, int index);

  /** Like {@link #getFloat}, for strings. */
  String getString(int component, int parameter, int index);

  /** Like {@link #getFloat}, for closures, such as the two that {@code layer} takes. */
  int getClosure(int component, int parameter, int index);
}
