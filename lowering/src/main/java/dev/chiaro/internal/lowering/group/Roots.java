package dev.chiaro.internal.lowering.group;

/**
 * Names the roots of parameters; {@link GlobalRoots} names the rest of what the host sees. Each is
 * an array with a cell for each component of {@link Layer#paramType}. A closure is an int handle. A
 * root that the code does not need is absent from the module.
 */
public final class Roots {
  /** The input that has a bit for each of {@link LoweringOptions#rayTypes}. */
  public static final String RAY_TYPES = "rayTypes";

  private Roots() {}

  /** The input that has the matrix from one of {@link LoweringOptions#inputSpaces} to common. */
  public static String space(String name) {
    return "space." + name;
  }

  /** The root of the derivatives of another, as for {@link GroupSpec#differentiated}. */
  public static String dx(String root) {
    return root + ".dx";
  }

  public static String dy(String root) {
    return root + ".dy";
  }

  /** The output root of one of a layer's {@link Layer#outputs}. */
  public static String output(int layer, int symbol) {
    return "output." + layer + "." + symbol;
  }

  /** The uniform root of an interactive parameter. */
  public static String interactive(int layer, int symbol) {
    return "interactive." + layer + "." + symbol;
  }
}
