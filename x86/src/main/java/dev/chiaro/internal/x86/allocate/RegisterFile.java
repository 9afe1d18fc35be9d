package dev.chiaro.internal.x86.allocate;

import dev.chiaro.internal.x86.encode.Registers;

/**
 * What the registers hold as the code is written. When none is free, the value whose next use is
 * furthest away gives up its own.
 */
final class RegisterFile {
  private final Uses uses;
  private final FrameSlots frame;
  private final Transfers transfers;
  Assignment now = new Assignment();

  /** The position of the step that is being written. */
  int position;

  /** The registers that this step reads, which must keep their values, and all that were used. */
  private long locked;

  long touched;

  RegisterFile(Uses uses, FrameSlots frame, Transfers transfers) {
    this.uses = uses;
    this.frame = frame;
    this.transfers = transfers;
  }

  /** Keeps the step's sources in the registers that they have. */
  void begin(MachineStep step, int at) {
    position = at;
    locked = 0;
    for (Temp source : step.sources) {
      locked |= source.register == Registers.NONE ? 0 : 1L << source.register;
    }
  }

  /** Brings a source into a register. */
  int read(Temp source) {
    if (source.register == Registers.NONE) {
      int register = take(source);
      transfers.fetch(source, register);
      put(register, source, false);
    }
    return source.register;
  }

  /** Whether this step is the last to read a source. */
  boolean ends(Temp source) {
    return source.lastUse == position;
  }

  /** Frees the registers of what this step is the last to read, so that its result may take one. */
  void vacate(MachineStep step) {
    for (Temp source : step.sources) {
      if (ends(source) && source.register != Registers.NONE) {
        locked &= ~(1L << source.register);
        drop(source.register);
      }
    }
  }

  /** Frees their homes too. */
  void retire(MachineStep step) {
    vacate(step);
    for (Temp source : step.sources) {
      if (ends(source)) {
        frame.release(source);
      }
    }
  }

  /** An empty register for a value, which no other gets during this step. */
  int take(Temp temp) {
    long free = temp.kind.registers() & ~now.taken & ~locked;
    int wanted = temp.hint == null ? Registers.NONE : temp.hint.lastRegister;
    int register;
    if (free == 0) {
      register = furthest(temp.kind.registers() & ~locked);
      evict(register);
    } else if (wanted != Registers.NONE && (free & 1L << wanted) != 0) {
      register = wanted;
    } else {
      register = temp.kind.best(free);
    }
    locked |= 1L << register;
    touched |= 1L << register;
    return register;
  }

  private int furthest(long candidates) {
    int best = Registers.NONE;
    long bestDistance = -1;
    for (long left = candidates; left != 0; left &= left - 1) {
      int register = Long.numberOfTrailingZeros(left);
      long distance = (long) uses.next(now.holder(register), position) - position;
      // A value that needs no store is the cheaper to lose.
      distance *= now.isDirty(register) ? 1 : 2;
      if (distance > bestDistance) {
        best = register;
        bestDistance = distance;
      }
    }
    return best;
  }

  /** Notes that a register holds a step's result. */
  void define(int register, Temp result) {
    if (result.isUsed()) {
      put(register, result, true);
    }
  }

  void put(int register, Temp temp, boolean isDirty) {
    now.put(register, temp, isDirty);
    temp.register = register;
    temp.lastRegister = register;
    touched |= 1L << register;
  }

  /** Makes sure that a register's value is also in its home. */
  void save(int register) {
    if (now.isDirty(register)) {
      Temp temp = now.holder(register);
      transfers.store(temp.kind, frame.homeOf(temp), register);
      now.put(register, temp, false);
    }
  }

  void evict(int register) {
    save(register);
    drop(register);
  }

  void drop(int register) {
    now.holder(register).register = Registers.NONE;
    now.clear(register);
  }

  /** Goes on from a label. */
  void become(Assignment other) {
    for (long left = now.taken; left != 0; left &= left - 1) {
      drop(Long.numberOfTrailingZeros(left));
    }
    for (long left = other.taken; left != 0; left &= left - 1) {
      int register = Long.numberOfTrailingZeros(left);
      put(register, other.holder(register), other.isDirty(register));
    }
  }
}
