package dev.chiaro.internal.frontend.lower.group;

/**
 * Names the roots of parameters; {@link Global} names the rest of what the host sees. Each is an
 * array with a cell for each component of {@link Layer#paramType}. A closure is an int handle. A
 * root that the code does not need is absent from the module.
 */
public final class Roots {
  private Roots() {}

  /** The output root of one of a layer's {@link Layer#outputs}. */
  public static String output(int layer, int symbol) {
    return "output." + layer + "." + symbol;
  }

  /** The uniform root of an interactive parameter. */
  public static String interactive(int layer, int symbol) {
    return "interactive." + layer + "." + symbol;
  }
}
