package dev.chiaro.internal.batched.kernel;

import static dev.chiaro.internal.ir.Type.Scalar.FLOAT;

import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Builds one use of a kernel: its shape, and the slot behind each port. */
public final class ShapeBuilder {
  private final List<Shape.Node> nodes = new ArrayList<>();
  private final List<Shape.Write> writes = new ArrayList<>();
  private final List<Integer> slots = new ArrayList<>();
  private final Map<Long, Integer> columnPorts = new HashMap<>();
  private final Map<Long, Integer> leaves = new HashMap<>();

  /** About how many vector operations the primitive becomes. */
  public static int weight(Primitive primitive) {
    return switch (primitive) {
      case FLOOR -> 8;
      case FLIPSIGN, ITOF, FTOI -> 2;
      default -> 1;
    };
  }

  public int read(Type.Scalar type, int slot) {
    return leaf(0, type, slot, () -> new Shape.Read(type, columnPort(type, slot)));
  }

  public int uniform(Type.Scalar type, int scalarSlot) {
    return leaf(1, type, scalarSlot, () -> new Shape.Uniform(type, newPort(scalarSlot)));
  }

  public int literal(Type.Scalar type, int bits) {
    return leaf(2, type, bits, () -> new Shape.Literal(type, bits));
  }

  public int apply(Type.Scalar type, Primitive primitive, int a, int b, int c) {
    return add(new Shape.Apply(type, primitive, a, b, c));
  }

  /** At most one write for each slot. */
  public void write(int slot, int node) {
    writes.add(new Shape.Write(columnPort(nodes.get(node).type(), slot), node));
  }

  public boolean writesNothing() {
    return writes.isEmpty();
  }

  public Shape shape() {
    return new Shape(List.copyOf(nodes), List.copyOf(writes), slots.size());
  }

  public int[] ports() {
    int[] ports = new int[slots.size()];
    Arrays.setAll(ports, slots::get);
    return ports;
  }

  @SuppressWarnings("EnumOrdinal") // The key never leaves this builder.
  private int leaf(int kind, Type.Scalar type, int number, Supplier<Shape.Node> node) {
    long key = ((long) number << 4) + (kind << 2) + type.ordinal();
    return leaves.computeIfAbsent(key, _ -> add(node.get()));
  }

  private int columnPort(Type.Scalar type, int slot) {
    return columnPorts.computeIfAbsent(2L * slot + (type == FLOAT ? 1 : 0), _ -> newPort(slot));
  }

  private int newPort(int slot) {
    slots.add(slot);
    return slots.size() - 1;
  }

  private int add(Shape.Node node) {
    nodes.add(node);
    return nodes.size() - 1;
  }
}
