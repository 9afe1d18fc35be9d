package dev.chiaro.internal.runtime.service;

import dev.chiaro.ClosureType;
import dev.chiaro.Closures;
import dev.chiaro.DataType;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Holds closures as nodes, whose handles are their first cells. Nodes are shared, so a few can
 * stand for a vast sum; each therefore knows the cost of walking it, which is limited.
 */
final class ClosureArena implements Closures {
  private static final int MAX_PARTS = 1 << 16;
  private static final int MAX_NESTING = 64;

  // A node's fields. Its kind is a component's index among the layouts, or one of the two below.
  private static final int KIND = 0;
  private static final int PARTS = 1;
  private static final int NESTING = 2;
  private static final int DATA = 3;
  private static final int SUM = -1;
  private static final int PRODUCT = -2;

  /** A right operand and its weight, which wait while the left one is walked. */
  private static final int WAITING_CELLS = 4;

  /** Where a closure's parameters lie among a component's data. */
  static final class Layout {
    final ClosureType type;

    /** The start of each parameter, and then the end of the last. */
    final int[] offsets;

    private final int kind;
    private final int[] closureCells;

    private Layout(ClosureType type, int kind) {
      this.type = type;
      this.kind = kind;
      offsets = new int[type.parameterCount() + 1];
      List<Integer> nested = new ArrayList<>();
      for (int i = 0; i < type.parameterCount(); i++) {
        DataType parameter = type.parameterType(i);
        offsets[i + 1] = offsets[i] + parameter.components();
        for (int cell = offsets[i]; parameter.holdsClosures() && cell < offsets[i + 1]; cell++) {
          nested.add(cell);
        }
      }
      closureCells = nested.stream().mapToInt(Integer::intValue).toArray();
    }
  }

  private final IntArena nodes = new IntArena("closures");
  private final List<Layout> layouts = new ArrayList<>();
  private int[] waiting = new int[16 * WAITING_CELLS];
  private int top;

  @Override
  public void walk(int closure, Visitor visitor) {
    int bottom = top;
    try {
      descend(closure, 1, 1, 1, visitor);
      while (top > bottom) {
        top -= WAITING_CELLS;
        descend(waiting[top], waitingWeight(1), waitingWeight(2), waitingWeight(3), visitor);
      }
    } finally {
      top = bottom;
    }
  }

  /** Visits the leftmost component, and leaves the rest waiting. */
  private void descend(int node, float red, float green, float blue, Visitor visitor) {
    while (node != 0 && nodes.get(node + KIND) < 0) {
      if (nodes.get(node + KIND) == SUM) {
        postpone(nodes.get(node + DATA + 1), red, green, blue);
      } else {
        red *= nodes.getFloat(node + DATA + 1);
        green *= nodes.getFloat(node + DATA + 2);
        blue *= nodes.getFloat(node + DATA + 3);
      }
      node = nodes.get(node + DATA);
    }
    if (node != 0) {
      visitor.component(node, red, green, blue);
    }
  }

  private void postpone(int node, float red, float green, float blue) {
    if (top == waiting.length) {
      waiting = Arrays.copyOf(waiting, 2 * top);
    }
    waiting[top] = node;
    waiting[top + 1] = Float.floatToRawIntBits(red);
    waiting[top + 2] = Float.floatToRawIntBits(green);
    waiting[top + 3] = Float.floatToRawIntBits(blue);
    top += WAITING_CELLS;
  }

  private float waitingWeight(int cell) {
    return Float.intBitsToFloat(waiting[top + cell]);
  }

  @Override
  public ClosureType type(int component) {
    return layouts.get(nodes.get(component + KIND)).type;
  }

  @Override
  public float getFloat(int component, int parameter, int index) {
    return Float.intBitsToFloat(getInt(component, parameter, index));
  }

  @Override
  public int getInt(int component, int parameter, int index) {
    int[] offsets = layouts.get(nodes.get(component + KIND)).offsets;
    Objects.checkIndex(index, offsets[parameter + 1] - offsets[parameter]);
    return nodes.get(component + DATA + offsets[parameter] + index);
  }

  @Override
  public String getString(int component, int parameter, int index) {
    return HostText.of(getInt(component, parameter, index));
  }

  @Override
  public int getClosure(int component, int parameter, int index) {
    return getInt(component, parameter, index);
  }

  @SuppressWarnings("ReferenceEquality") // A closure is registered as one object.
  Layout layoutOf(ClosureType type) {
    for (Layout layout : layouts) {
      if (layout.type == type) {
        return layout;
      }
    }
    layouts.add(new Layout(type, layouts.size()));
    return layouts.getLast();
  }

  /** A component whose scalar {@code i} is {@code arguments[sources[i]]}, or zero for source -1. */
  int component(Layout layout, int[] sources, int[] arguments) {
    int node = newNode(layout.kind, sources.length);
    for (int i = 0; i < sources.length; i++) {
      nodes.set(node + DATA + i, sources[i] < 0 ? 0 : arguments[sources[i]]);
    }
    for (int cell : layout.closureCells) {
      include(node, nodes.get(node + DATA + cell), 1);
    }
    return node;
  }

  int add(int left, int right) {
    if (left == 0 || right == 0) {
      return left | right;
    }
    int node = newNode(SUM, 2);
    nodes.set(node + DATA, left);
    nodes.set(node + DATA + 1, right);
    include(node, left, 0);
    include(node, right, 0);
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
    int node = newNode(PRODUCT, 4);
    for (int i = 0; i < 4; i++) {
      nodes.set(node + DATA + i, arguments[i]);
    }
    include(node, arguments[0], 0);
    return node;
  }

  private static boolean isGrey(int[] arguments, float level) {
    return Float.intBitsToFloat(arguments[1]) == level
        && Float.intBitsToFloat(arguments[2]) == level
        && Float.intBitsToFloat(arguments[3]) == level;
  }

  private int newNode(int kind, int cells) {
    int node = nodes.allocate(DATA + cells);
    nodes.set(node + KIND, kind);
    nodes.set(node + PARTS, 1);
    nodes.set(node + NESTING, 0);
    return node;
  }

  /** Counts an operand, or a parameter one level {@code deeper}, towards a node's cost. */
  private void include(int node, int child, int deeper) {
    if (child == 0) {
      return;
    }
    int parts = nodes.get(node + PARTS) + nodes.get(child + PARTS);
    int nesting = Math.max(nodes.get(node + NESTING), nodes.get(child + NESTING) + deeper);
    if (parts > MAX_PARTS) {
      throw new DiagnosticException("a closure has more than the limit of " + MAX_PARTS + " parts");
    }
    if (nesting > MAX_NESTING) {
      throw new DiagnosticException("closures nest deeper than the limit of " + MAX_NESTING);
    }
    nodes.set(node + PARTS, parts);
    nodes.set(node + NESTING, nesting);
  }

  boolean isEmpty() {
    return nodes.isEmpty();
  }

  void clear() {
    nodes.clear();
  }
}
