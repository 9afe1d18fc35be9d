package dev.chiaro.internal.x86.allocate;

import dev.chiaro.internal.x86.encode.Registers;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What each register holds at one place. Every other live value lies in its home. */
final class Assignment {
  final @Nullable Temp[] holders;

  /** The set of registers that hold something, and of those whose values are not in their homes. */
  int taken;

  int dirty;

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
    taken |= 1 << register;
    dirty = isDirty ? dirty | 1 << register : dirty & ~(1 << register);
  }

  void clear(int register) {
    holders[register] = null;
    taken &= ~(1 << register);
    dirty &= ~(1 << register);
  }

  boolean isDirty(int register) {
    return (dirty & 1 << register) != 0;
  }

  int registerOf(Temp temp) {
    for (int left = taken & temp.kind.registers(); left != 0; left &= left - 1) {
      int register = Integer.numberOfTrailingZeros(left);
      if (temp.equals(holders[register])) {
        return register;
      }
    }
    return Registers.NONE;
  }
}
