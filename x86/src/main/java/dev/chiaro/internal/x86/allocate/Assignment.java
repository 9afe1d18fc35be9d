package dev.chiaro.internal.x86.allocate;

import dev.chiaro.internal.x86.encode.Registers;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What each register holds at one place. Every other live value lies in its home. */
final class Assignment {
  final @Nullable Temp[] holders;

  /** The set of registers that hold something, and of those whose values are not in their homes. */
  long taken;

  long dirty;

  Assignment() {
    holders = new Temp[Registers.COUNT];
  }

  Assignment(Assignment other) {
    holders = other.holders.clone();
    taken = other.taken;
    dirty = other.dirty;
  }

  Temp holder(int register) {
    return Objects.requireNonNull(holders[register]);
  }

  void put(int register, Temp temp, boolean isDirty) {
    holders[register] = temp;
    taken |= 1L << register;
    dirty = isDirty ? dirty | 1L << register : dirty & ~(1L << register);
  }

  void clear(int register) {
    holders[register] = null;
    taken &= ~(1L << register);
    dirty &= ~(1L << register);
  }

  boolean isDirty(int register) {
    return (dirty & 1L << register) != 0;
  }

  int registerOf(Temp temp) {
    for (long left = taken & temp.kind.registers(); left != 0; left &= left - 1) {
      int register = Long.numberOfTrailingZeros(left);
      if (temp.equals(holders[register])) {
        return register;
      }
    }
    return Registers.NONE;
  }
}
