package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.x86.allocate.MachineStep;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Registers;
import org.jspecify.annotations.Nullable;

/**
 * An address whose index has no register yet.
 *
 * @param pointer where the base is loaded from, or null if it is the register {@code base}
 */
record PendingAddress(
    int base, @Nullable Memory pointer, int offset, @Nullable Temp index, int shift) {
  static PendingAddress at(Memory memory) {
    return new PendingAddress(memory.base(), null, memory.offset(), null, 0);
  }

  static PendingAddress inWorkspace(int offset) {
    return new PendingAddress(Registers.WORKSPACE, null, offset, null, 0);
  }

  /** The start of the memory that a pointer in the workspace's header names. */
  static PendingAddress behind(int pointer) {
    return new PendingAddress(
        Registers.SCRATCH, Memory.at(Registers.WORKSPACE, pointer), 0, null, 0);
  }

  PendingAddress plus(int bytes) {
    return bytes == 0 ? this : new PendingAddress(base, pointer, offset + bytes, index, shift);
  }

  PendingAddress indexed(Temp newIndex, int newShift) {
    return new PendingAddress(base, pointer, offset, newIndex, newShift);
  }

  MachineStep access(Temp[] results, @Nullable Temp operand) {
    Temp[] sources =
        index == null
            ? operand == null ? MachineStep.NONE : new Temp[] {operand}
            : operand == null ? new Temp[] {index} : new Temp[] {index, operand};
    Memory memory = new Memory(base, Registers.NONE, shift, offset);
    return new MachineStep.Access(memory, pointer, index != null, results, sources);
  }
}
