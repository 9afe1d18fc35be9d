package dev.chiaro.internal.runtime.service;

import dev.chiaro.internal.ir.Strings;
import java.util.ArrayList;
import java.util.List;

/** The closures of one batch. A closure is a handle that lasts until the next batch; 0 is null. */
public final class Closures {
  /** Receives the components of a closure, each with its total weight. */
  @FunctionalInterface
  public interface Visitor {
    void component(int handle, float red, float green, float blue);
  }

  // A node's first cell is one of these, or a component's index into the types.
  private static final int SUM = -1;
  private static final int PRODUCT = -2;

  private final IntArena nodes = new IntArena();
  private final List<ClosureType> types = new ArrayList<>();

  Closures() {}

  /** Visits the components from left to right, without allocating. */
  public void walk(int closure, Visitor visitor) {
    walk(closure, 1, 1, 1, visitor);
  }

  private void walk(int node, float red, float green, float blue, Visitor visitor) {
    if (node == 0) {
      return;
    }
    switch (nodes.get(node)) {
      case SUM -> {
        walk(nodes.get(node + 1), red, green, blue, visitor);
        walk(nodes.get(node + 2), red, green, blue, visitor);
      }
      case PRODUCT ->
          walk(
              nodes.get(node + 1),
              red * nodes.getFloat(node + 2),
              green * nodes.getFloat(node + 3),
              blue * nodes.getFloat(node + 4),
              visitor);
      default -> visitor.component(node, red, green, blue);
    }
  }

  public ClosureType type(int component) {
    return types.get(nodes.get(component));
  }

  /** An int or a closure among a component's scalars. */
  public int intAt(int component, int scalar) {
    return nodes.get(component + 1 + scalar);
  }

  public float floatAt(int component, int scalar) {
    return nodes.getFloat(component + 1 + scalar);
  }

  public String stringAt(int component, int scalar) {
    return Strings.text(intAt(component, scalar));
  }

  /** Returns the number by which {@link #component} knows a type. */
  int register(ClosureType type) {
    types.add(type);
    return types.size() - 1;
  }

  /** A component whose scalar {@code i} is {@code arguments[sources[i]]}, or zero for source -1. */
  int component(int type, int[] sources, int[] arguments) {
    int node = nodes.allocate(1 + sources.length);
    nodes.set(node, type);
    for (int i = 0; i < sources.length; i++) {
      nodes.set(node + 1 + i, sources[i] < 0 ? 0 : arguments[sources[i]]);
    }
    return node;
  }

  int add(int left, int right) {
    if (left == 0 || right == 0) {
      return left | right;
    }
    int node = nodes.allocate(3);
    nodes.set(node, SUM);
    nodes.set(node + 1, left);
    nodes.set(node + 2, right);
    return node;
  }

  /** Scales a closure; the arguments are it and the three weights. */
  int multiply(int[] arguments) {
    if (arguments[0] == 0 || isGrey(arguments, 0)) {
      return 0;
    }
    if (isGrey(arguments, 1)) {
      return arguments[0];
    }
    int node = nodes.allocate(5);
    nodes.set(node, PRODUCT);
    nodes.copyIn(arguments, 0, node + 1, 4);
    return node;
  }

  private static boolean isGrey(int[] arguments, float level) {
    return Float.intBitsToFloat(arguments[1]) == level
        && Float.intBitsToFloat(arguments[2]) == level
        && Float.intBitsToFloat(arguments[3]) == level;
  }

  void clear() {
    nodes.clear();
  }
}
