package dev.chiaro.internal.lowering.group;

import dev.chiaro.internal.frontend.oso.OslType;

/**
 * Feeds a parameter from one of an earlier layer. An int may feed floats, a number fills a triple
 * or the diagonal of a matrix, and of two arrays the shorter length is copied.
 *
 * @param type the type of what {@code source} names, in its layer's instance
 */
public record Connection(int sourceLayer, Port source, OslType type, Port target) {
  /** A parameter, or one element of it, or one component of either. */
  public record Port(int symbol, int element, int component) {
    /** Stands for every element or every component. */
    public static final int ALL = -1;

    public boolean isWhole() {
      return element == ALL && component == ALL;
    }
  }
}
