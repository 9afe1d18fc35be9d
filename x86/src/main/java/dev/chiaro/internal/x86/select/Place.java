package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.x86.allocate.Step;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Registers;
import org.jspecify.annotations.Nullable;

/**
 * An address whose index has no register yet.
 *
 * @param pointer where the base is loaded from, or null if it is the register {@code base}
 */
record Place(int base, @Nullable Memory pointer, int offset, @Nullable Temp index, int shift) {
  static Place at(Memory memory) {
    return new Place(memory.base(), null, memory.offset(), null, 0);
  }

  static Place inWorkspace(int offset) {
    return new Place(Registers.WORKSPACE, null, offset, null, 0);
  }

  /** The start of the memory that a pointer in the workspace's header names. */
  static Place behind(int pointer) {
    return new Place(Registers.SCRATCH, Memory.at(Registers.WORKSPACE, pointer), 0, null, 0);
  }

  Place plus(int bytes) {
    return bytes == 0 ? this : new Place(base, pointer, offset + bytes, index, shift);
  }

  Place indexed(Temp newIndex, int newShift) {
    return new Place(base, pointer, offset, newIndex, newShift);
  }

  Step access(Temp[] results, @Nullable Temp operand) {
    Temp[] sources =
        index == null
            ? operand == null ? Step.NONE : new Temp[] {operand}
            : operand == null ? new Temp[] {index} : new Temp[] {index, operand};
    Memory memory = new Memory(base, Registers.NONE, shift, offset);
    return new Step.Access(memory, pointer, index != null, results, sources);
  }
}
