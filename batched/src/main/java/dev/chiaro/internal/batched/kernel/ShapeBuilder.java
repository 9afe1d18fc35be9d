package dev.chiaro.internal.batched.kernel;

import static dev.chiaro.internal.ir.Type.Scalar.BOOL;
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
  private static final int NONE = -1;

  private final List<Shape.Node> nodes = new ArrayList<>();
  private final List<Shape.Write> writes = new ArrayList<>();
  private final List<Integer> slots = new ArrayList<>();
  private final Map<Long, Integer> columnPorts = new HashMap<>();
  private final Map<Long, Integer> leaves = new HashMap<>();

  private final Map<Long, Integer> applied = new HashMap<>();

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

  /** The node of a primitive, which may be an earlier one or a simpler one. */
  public int apply(Type.Scalar type, Primitive primitive, int a, int b, int c) {
    int simpler = simplify(type, primitive, a, b, c);
    if (simpler != NONE) {
      return simpler;
    }
    @SuppressWarnings("EnumOrdinal") // The key never leaves this builder.
    long key = (long) primitive.ordinal() << 48 | (long) a << 32 | (long) b << 16 | c;
    return applied.computeIfAbsent(key, _ -> add(new Shape.Apply(type, primitive, a, b, c)));
  }

  /** The IR's own rules are for scalars. These undo what masks add to them. */
  private int simplify(Type.Scalar type, Primitive primitive, int a, int b, int c) {
    if (primitive == Primitive.NOT) {
      return negated(a);
    } else if (primitive == Primitive.BOR) {
      return isLiteral(b, 0) ? a : NONE;
    } else if (primitive == Primitive.BAND) {
      // a & !(a & x) is a & !x. Masks take this form after the first side of a branch.
      int left = negated(b);
      return left != NONE
              && nodes.get(left) instanceof Shape.Apply part
              && part.primitive() == Primitive.BAND
              && part.a() == a
          ? apply(type, primitive, a, not(part.b()), a)
          : NONE;
    } else if (primitive != Primitive.SELECT) {
      return NONE;
    } else if (b == c) {
      return b;
    } else if (type == BOOL && nodes.get(b) instanceof Shape.Literal) {
      return isLiteral(b, 0)
          ? apply(type, Primitive.BAND, c, not(a), c)
          : apply(type, Primitive.BOR, a, c, a);
    }
    return negated(a) == NONE ? NONE : apply(type, primitive, negated(a), c, b);
  }

  private int not(int node) {
    return apply(BOOL, Primitive.NOT, node, node, node);
  }

  /** What a node is the negation of, if it is one. */
  private int negated(int node) {
    return nodes.get(node) instanceof Shape.Apply apply && apply.primitive() == Primitive.NOT
        ? apply.a()
        : NONE;
  }

  private boolean isLiteral(int node, int bits) {
    return nodes.get(node) instanceof Shape.Literal literal && literal.bits() == bits;
  }

  /** At most one write for each slot. */
  public void write(int slot, int node) {
    writes.add(new Shape.Write(columnPort(nodes.get(node).type(), slot), node));
  }

  public boolean writesNothing() {
    return writes.isEmpty();
  }

  /** The shape of what the writes need. */
  public Shape shape() {
    boolean[] needed = new boolean[nodes.size()];
    writes.forEach(write -> needed[write.node()] = true);
    for (int i = nodes.size() - 1; i >= 0; i--) {
      if (needed[i] && nodes.get(i) instanceof Shape.Apply apply) {
        needed[apply.a()] = true;
        needed[apply.b()] = true;
        needed[apply.c()] = true;
      }
    }
    List<Shape.Node> kept = new ArrayList<>();
    int[] places = new int[nodes.size()];
    for (int i = 0; i < places.length; i++) {
      places[i] = kept.size();
      if (needed[i]) {
        kept.add(
            nodes.get(i) instanceof Shape.Apply apply
                ? new Shape.Apply(
                    apply.type(),
                    apply.primitive(),
                    places[apply.a()],
                    places[apply.b()],
                    places[apply.c()])
                : nodes.get(i));
      }
    }
    List<Shape.Write> moved = new ArrayList<>();
    writes.forEach(write -> moved.add(new Shape.Write(write.port(), places[write.node()])));
    return new Shape(kept, moved, slots.size());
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
