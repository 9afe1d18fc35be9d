package dev.chiaro.internal.batched.plan;

import dev.chiaro.internal.batched.driver.ControlSteps;
import dev.chiaro.internal.batched.driver.Step;
import dev.chiaro.internal.batched.kernel.Kernel;
import dev.chiaro.internal.batched.kernel.Shape;
import dev.chiaro.internal.batched.kernel.ShapeBuilder;
import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Collects straight-line wide code, and cuts it into kernels where few values are live. */
final class KernelCutter {
  /** Past about twice this, C2 stops inlining and vectors are boxed. */
  static final int MOST_WEIGHT = 64;

  /** Gives the kernel of a shape. */
  @FunctionalInterface
  interface Source {
    Kernel get(Shape shape);
  }

  /** What a kernel does for one instruction. */
  sealed interface Work {
    int position();
  }

  /** A primitive, or a splat that needs a column. */
  record Evaluate(int position, Instruction.Compute compute) implements Work {}

  /** A load whose value needs a column of its own. */
  record Fetch(int position, Register result, Place place) implements Work {}

  record Put(int position, Place place, IrValue value, @Nullable IrValue mask) implements Work {}

  /** A column: the one at a constant address, or a link. */
  record Place(Type.Scalar type, @Nullable Address address, int link) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Place that
          && type == that.type
          && link == that.link
          && Objects.equals(address, that.address);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(address) + link;
    }
  }

  private final ColumnLifetimes lifetimes;
  private final ColumnAllocator columns;
  private final Source kernels;
  private final List<Work> pending = new ArrayList<>();

  KernelCutter(ColumnLifetimes lifetimes, ColumnAllocator columns, Source kernels) {
    this.lifetimes = lifetimes;
    this.columns = columns;
    this.kernels = kernels;
  }

  void add(Work work) {
    pending.add(work);
  }

  /** Turns what was collected into steps. */
  List<Step> flush() {
    List<Step> steps = new ArrayList<>();
    int left = 0;
    for (Work work : pending) {
      left += weight(work);
    }
    for (int from = 0; from < pending.size(); ) {
      int to = left <= MOST_WEIGHT ? pending.size() : cut(from, left);
      List<Work> piece = pending.subList(from, to);
      ShapeBuilder shape = new Piece(piece).shape;
      if (!shape.writesNothing()) {
        steps.add(new ControlSteps.RunKernel(kernels.get(shape.shape()), shape.ports()));
      }
      columns.release(piece.getLast().position());
      for (; from < to; from++) {
        left -= weight(pending.get(from));
      }
    }
    pending.clear();
    return steps;
  }

  /** The end of the next kernel: near an even share of what is left, where least crosses. */
  private int cut(int from, int left) {
    int share = left / Math.ceilDiv(left, MOST_WEIGHT);
    PriorityQueue<Integer> live = new PriorityQueue<>();
    int best = from + 1;
    int fewest = Integer.MAX_VALUE;
    int weight = 0;
    for (int i = from; i < pending.size() && weight + weight(pending.get(i)) <= MOST_WEIGHT; i++) {
      Work work = pending.get(i);
      weight += weight(work);
      if (work instanceof Evaluate evaluate) {
        live.add(lifetimes.end(evaluate.compute.result()));
      }
      while (!live.isEmpty() && live.element() <= work.position()) {
        live.remove();
      }
      if (3 * weight < 2 * share || live.size() <= fewest) {
        best = i + 1;
        fewest = 3 * weight < 2 * share ? Integer.MAX_VALUE : live.size();
      }
    }
    return best;
  }

  private static int weight(Work work) {
    if (work instanceof Evaluate evaluate) {
      return ShapeBuilder.weight(evaluate.compute.primitive());
    }
    return work instanceof Put put && put.mask != null ? 3 : 1;
  }

  /** One kernel. Stores are forwarded to later loads, and only the last to each place is made. */
  private final class Piece {
    final ShapeBuilder shape = new ShapeBuilder();
    private final Map<Register, Integer> nodes = new LinkedHashMap<>();
    private final Map<Place, Integer> stored = new LinkedHashMap<>();

    Piece(List<Work> piece) {
      for (Work work : piece) {
        if (work instanceof Evaluate evaluate) {
          nodes.put(evaluate.compute.result(), evaluate(evaluate.compute));
        } else if (work instanceof Fetch fetch) {
          nodes.put(fetch.result, content(fetch.place));
        } else {
          put((Put) work);
        }
      }
      int end = piece.getLast().position();
      nodes.forEach(
          (register, node) -> {
            if (lifetimes.end(register) > end) {
              shape.write(columns.column(register), node);
            }
          });
      stored.forEach(
          (place, node) -> {
            if (!(place.address != null
                && place.address.base() instanceof Root root
                && Slots.isTemporary(root)
                && lifetimes.end(root) <= end)) {
              shape.write(slot(place), node);
            }
          });
    }

    private void put(Put put) {
      int value = node(put.value);
      Type.Scalar type = put.place.type;
      stored.put(
          put.place,
          put.mask == null
              ? value
              : shape.apply(type, Primitive.SELECT, node(put.mask), value, content(put.place)));
    }

    private int evaluate(Instruction.Compute compute) {
      List<IrValue> operands = compute.operands();
      Type.Scalar type = Type.scalarOf(compute.result().type());
      if (compute.primitive() == Primitive.SPLAT) {
        IrValue scalar = operands.getFirst();
        return scalar instanceof Constant constant && type != Type.Scalar.FLOAT
            ? shape.literal(type, constant.bits())
            : shape.uniform(type, columns.scalar(scalar));
      }
      int a = node(operands.getFirst());
      int b = operands.size() > 1 ? node(operands.get(1)) : a;
      int c = operands.size() > 2 ? node(operands.get(2)) : a;
      return shape.apply(type, compute.primitive(), a, b, c);
    }

    private int node(IrValue value) {
      Register register = (Register) ColumnLifetimes.source(value);
      Type.Scalar type = Type.scalarOf(register.type());
      Integer node = nodes.get(register);
      if (node != null) {
        return node;
      }
      if (register.definition() instanceof Instruction.Compute compute
          && compute.primitive() == Primitive.SPLAT) {
        return evaluate(compute);
      }
      Address alias = lifetimes.alias(register);
      return alias != null
          ? content(new Place(type, alias, 0))
          : shape.read(type, columns.column(register));
    }

    private int content(Place place) {
      Integer node = stored.get(place);
      return node != null ? node : shape.read(place.type, slot(place));
    }

    private int slot(Place place) {
      return place.address != null ? columns.column(place.address) : place.link;
    }
  }
}
