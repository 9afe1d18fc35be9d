package dev.chiaro.internal.batched.plan;

import dev.chiaro.internal.batched.driver.Operand;
import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Gives one function's values their slots. A temporary column is reused as soon as it is free,
 * lowest first, so that a batch stays in the cache.
 */
final class ColumnAllocator {
  private record Lease(int end, boolean floats, int slot) implements Comparable<Lease> {
    @Override
    public int compareTo(Lease other) {
      return Integer.compare(end, other.end);
    }
  }

  private final Slots slots;
  private final ColumnLifetimes lifetimes;
  private final Map<IrValue, Integer> assigned = new HashMap<>();
  private final PriorityQueue<Lease> leases = new PriorityQueue<>();
  private final BitSet busyFloats = new BitSet();
  private final BitSet busyInts = new BitSet();
  private final int first;
  private int end;

  /** The temporary columns below {@code first} are the callees'. */
  ColumnAllocator(Slots slots, ColumnLifetimes lifetimes, int first) {
    this.slots = slots;
    this.lifetimes = lifetimes;
    this.first = first;
    this.end = first;
  }

  /** The slot after the last that this function or its callees use. */
  int end() {
    return end;
  }

  void assign(Register register, int slot) {
    assigned.put(register, slot);
  }

  /** The column of a wide value. */
  int column(IrValue value) {
    Register register = (Register) ColumnLifetimes.source(value);
    Address alias = lifetimes.alias(register);
    return alias != null ? column(alias) : lease(register, register.type());
  }

  /** The column at a constant address. */
  int column(Address address) {
    Root root = (Root) address.base();
    return Slots.isTemporary(root) ? lease(root, root.layout()) : slots.base(root) + address.cell();
  }

  /** The slot of a uniform value. A pointer's value is the slot that it addresses. */
  int scalar(IrValue value) {
    if (value instanceof Constant constant) {
      return slots.constant(constant.bits());
    }
    if (value.type() instanceof Type.Pointer && Address.of(value).exact()) {
      Address address = Address.of(value);
      return slots.constant(slots.base((Root) address.base()) + address.cell());
    }
    return assigned.computeIfAbsent(value, _ -> slots.newScalars(1));
  }

  Operand operand(IrValue value) {
    boolean wide = ColumnLifetimes.isWide(value);
    return new Operand(Type.scalarOf(value.type()), wide, wide ? column(value) : scalar(value));
  }

  /** Frees the columns that nothing after this position needs. */
  void release(int position) {
    while (!leases.isEmpty() && leases.element().end <= position) {
      Lease lease = leases.remove();
      (lease.floats ? busyFloats : busyInts).clear(lease.slot);
    }
  }

  private int lease(IrValue value, Type type) {
    Integer known = assigned.get(value);
    if (known != null) {
      return known;
    }
    boolean floats = Type.scalarOf(type) == Type.Scalar.FLOAT;
    BitSet busy = floats ? busyFloats : busyInts;
    int slot = busy.nextClearBit(first);
    busy.set(slot);
    leases.add(new Lease(lifetimes.end(value), floats, slot));
    assigned.put(value, slot);
    slots.use(floats, slot);
    end = Math.max(end, slot + 1);
    return slot;
  }
}
