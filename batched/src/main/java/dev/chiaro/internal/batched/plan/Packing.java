package dev.chiaro.internal.batched.plan;

import dev.chiaro.internal.batched.driver.ControlSteps;
import dev.chiaro.internal.batched.driver.Operand;
import dev.chiaro.internal.batched.driver.Packer;
import dev.chiaro.internal.batched.driver.Step;
import dev.chiaro.internal.batched.kernel.ShapeBuilder;
import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the calls and the bodies of {@code where} that may run on packed lanes, and their columns.
 * It is told of a function's instructions as they are planned.
 */
final class Packing {
  /** What a loop is taken to multiply its body's weight by. */
  private static final int TURNS = 4;

  /** Longer bodies are not looked at, which keeps deep nests linear. */
  private static final int LONGEST_BODY = 2000;

  private static final long HEAVIEST = 1 << 20;

  /**
   * A function as its callers see it.
   *
   * @param weight about how many vector operations a call makes
   * @param movable whether it uses no lane of the host's, nor of the group's memory
   */
  record Summary(long weight, boolean movable) {}

  /** The running totals at the start of a construct. */
  record Mark(int position, long weight, int pins) {}

  private final ColumnLifetimes lifetimes;
  private final ColumnAllocator columns;
  private long weight;

  /** The instructions that reach lanes other than through a column that can be named here. */
  private int pins;

  private boolean movable = true;

  Packing(ColumnLifetimes lifetimes, ColumnAllocator columns) {
    this.lifetimes = lifetimes;
    this.columns = columns;
  }

  Summary summary() {
    return new Summary(weight, movable);
  }

  Mark mark(int position) {
    return new Mark(position, weight, pins);
  }

  /** Counts an instruction that is neither a call nor a construct. */
  void count(Instruction instruction) {
    if (instruction instanceof Instruction.Compute compute) {
      boolean works =
          ColumnLifetimes.isWide(compute.result()) && !compute.primitive().isLaneOperation();
      weight += works ? ShapeBuilder.weight(compute.primitive()) : 0;
    } else if (instruction instanceof Instruction.Invoke invoke && invoke.mask() != null) {
      boolean knowsItsPoint = !invoke.extern().effect().isUniform();
      pins += knowsItsPoint ? 1 : 0;
      movable &= !knowsItsPoint;
    } else if (instruction instanceof Instruction.Access access
        && access.element() instanceof Type.Wide) {
      Address address = Address.of(access.pointer());
      boolean indexed =
          access instanceof Instruction.Gather || access instanceof Instruction.Scatter;
      pins += indexed || !address.exact() ? 1 : 0;
      movable &= address.space() == Space.LOCAL;
    }
  }

  /** Counts a wide call, and wraps its step if that may pay. */
  Step call(Instruction.Call call, Summary callee, Step step) {
    weight += callee.weight;
    pins += callee.movable ? 0 : 1;
    movable &= callee.movable;
    if (!callee.movable || callee.weight < Packer.LEAST_WEIGHT) {
      return step;
    }
    Set<Operand> inputs = new LinkedHashSet<>();
    Set<Operand> outputs = new LinkedHashSet<>();
    call.operands().stream()
        .filter(ColumnLifetimes::isWide)
        .forEach(value -> inputs.add(column(value)));
    call.results().forEach(result -> outputs.add(column(result)));
    return new ControlSteps.Where(
        columns.column(call.operands().getFirst()),
        step,
        ControlSteps.Where.NONE,
        ControlSteps.Where.NONE,
        new Packer(callee.weight, inputs, outputs));
  }

  void loop(Mark start) {
    weight = start.weight + Math.min(HEAVIEST, TURNS * (weight - start.weight));
  }

  /** What packs the lanes of a {@code where} that ends at this position, if that may pay. */
  @Nullable Packer where(Instruction.Where where, Mark start, int end, boolean repeats) {
    long inside = weight - start.weight;
    if (pins > start.pins
        || (!repeats && inside < Packer.LEAST_WEIGHT)
        || end - start.position > LONGEST_BODY) {
      return null;
    }
    Set<Operand> inputs = new LinkedHashSet<>();
    Set<Operand> outputs = new LinkedHashSet<>();
    for (Instruction instruction : where.body().all(Instruction.class)) {
      for (IrValue operand : instruction.operands()) {
        if (ColumnLifetimes.isWide(operand) && lifetimes.hasColumnBefore(operand, start.position)) {
          inputs.add(column(operand));
        }
      }
      if (instruction instanceof Instruction.Access access
          && access.element() instanceof Type.Wide wide) {
        Address address = Address.of(access.pointer());
        Root root = (Root) address.base();
        boolean outlives = !Slots.isTemporary(root) || lifetimes.end(root) > end;
        if (outlives || lifetimes.start(root) < start.position) {
          Operand column = column(wide.element(), columns.column(address));
          inputs.add(column);
          if (outlives && access instanceof Instruction.Write) {
            outputs.add(column);
          }
        }
      }
    }
    if (repeats) {
      inputs.add(column(where.mask()));
    }
    return new Packer(inside, inputs, outputs);
  }

  private Operand column(IrValue value) {
    return column(Type.scalarOf(value.type()), columns.column(value));
  }

  /** All but floats share one table of slots, so they count as one type. */
  private static Operand column(Type.Scalar type, int slot) {
    return new Operand(type == Type.Scalar.FLOAT ? type : Type.Scalar.INT, true, slot);
  }
}
