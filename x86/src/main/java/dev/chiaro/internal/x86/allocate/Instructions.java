package dev.chiaro.internal.x86.allocate;

import dev.chiaro.internal.x86.encode.Assembler;
import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Opcode;
import dev.chiaro.internal.x86.encode.Registers;
import dev.chiaro.internal.x86.encode.Size;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives one instruction its registers, and writes it. */
final class Instructions {
  private final RegisterFile file;
  private final Transfers transfers;
  private final Assembler out;

  /** The pointer that the last access left in the scratch register, and where its code ended. */
  private @Nullable Memory heldPointer;

  private int heldAt;

  Instructions(RegisterFile file, Transfers transfers, Assembler out) {
    this.file = file;
    this.transfers = transfers;
    this.out = out;
  }

  void compute(MachineStep.Compute step) {
    Temp[] in = step.sources;
    switch (step.opcode.form) {
      case BINARY, BLEND -> {
        boolean swaps = step.opcode.commutes() && !isHeld(in[0]) && isHeld(in[1]);
        int first = file.read(in[swaps ? 1 : 0]);
        int immediate = step.immediate | (in.length > 2 ? maskBits(in[2]) : 0);
        Temp last = in[swaps ? 0 : 1];
        int operand = operand(step, last);
        emit(step, step.opcode, result(step), first, last, operand, immediate);
      }
      case UNARY -> {
        int immediate = step.immediate | (in.length > 1 ? maskBits(in[1]) : 0);
        int operand = operand(step, in[0]);
        emit(step, step.opcode, result(step), 0, in[0], operand, immediate);
      }
      case COUNTED -> {
        int count = file.read(in[1]);
        int operand = operand(step, in[0]);
        emit(step, step.opcode, result(step), count, in[0], operand, 0);
      }
      case OUT -> {
        int source = file.read(in[0]);
        out.emit(step.opcode, step.size, source, 0, result(step), step.immediate);
      }
      case SHIFT -> {
        int source = file.read(in[0]);
        out.emit(step.opcode, step.size, 0, result(step), source, step.immediate);
      }
      case COMPARE, ALONE -> {
        int first = in.length > 1 ? file.read(in[0]) : 0;
        Temp last = in[in.length - 1];
        emit(step, step.opcode, first, 0, last, operand(step, last), step.immediate);
        file.retire(step);
      }
      case UPDATE -> update(step);
      case IN_PLACE -> inPlace(step);
      case FUSED -> fused(step);
      case TERNARY -> ternary(step);
      case GATHER -> throw new IllegalArgumentException("a gather is an access");
    }
  }

  /** How an immediate names the register of a mask. */
  private int maskBits(Temp mask) {
    int register = file.read(mask);
    return mask.kind == Temp.Kind.MASK ? Assembler.under(register) : (register & 15) << 4;
  }

  void flag(MachineStep.Flag step) {
    out.set(step.condition, result(step));
  }

  private void update(MachineStep.Compute step) {
    Temp[] in = step.sources;
    boolean swaps = step.opcode.commutes() && !isSpent(in[0]) && isSpent(in[1]);
    Temp first = in[swaps ? 1 : 0];
    Temp second = in[swaps ? 0 : 1];
    if (step.opcode == Opcode.ADD && !isSpent(first) && isHeld(first) && isHeld(second)) {
      Memory sum = new Memory(first.register, second.register, 0, 0);
      out.emit(Opcode.LEA, Size.DWORD, result(step), 0, sum, 0);
      return;
    }
    int operand = operand(step, second);
    emit(step, step.opcode, overwritten(step, first), 0, second, operand, step.immediate);
  }

  private void inPlace(MachineStep.Compute step) {
    Temp source = step.sources[0];
    if (step.opcode == Opcode.ADD_BY && !isSpent(source) && isHeld(source)) {
      Memory sum = Memory.at(source.register, step.immediate);
      out.emit(Opcode.LEA, Size.DWORD, result(step), 0, sum, 0);
    } else {
      out.emit(step.opcode, step.size, 0, 0, overwritten(step, source), step.immediate);
    }
  }

  /** The sources are the factors and the addend, and the opcode is the one that overwrites that. */
  private void fused(MachineStep.Compute step) {
    Temp[] in = step.sources;
    int spent = isSpent(in[2]) ? 2 : isSpent(in[0]) ? 0 : isSpent(in[1]) ? 1 : 2;
    boolean swaps = spent == 0 || (spent == 2 && !isHeld(in[0]));
    int factor = file.read(in[swaps ? 1 : 0]);
    Temp last = spent == 2 ? in[swaps ? 0 : 1] : in[2];
    Opcode onFactor = step.opcode == Opcode.VFMADD231PS ? Opcode.VFMADD213PS : Opcode.VFMADD213SS;
    int operand = operand(step, last);
    int result = overwritten(step, in[spent]);
    emit(step, spent == 2 ? step.opcode : onFactor, result, factor, last, operand, 0);
  }

  /** It overwrites its first source, so the second takes that place if it alone is spent. */
  private void ternary(MachineStep.Compute step) {
    Temp[] in = step.sources;
    boolean swaps = !isSpent(in[0]) && isSpent(in[1]);
    int table = step.immediate;
    // The two bits of the table's index change places.
    table = swaps ? (table & 0xC3) | (table & 0x30) >> 2 | (table & 0x0C) << 2 : table;
    int second = file.read(in[swaps ? 0 : 1]);
    int operand = operand(step, in[2]);
    emit(step, step.opcode, overwritten(step, in[swaps ? 1 : 0]), second, in[2], operand, table);
  }

  void access(MachineStep.Access step) {
    Temp[] in = step.sources;
    Memory at = step.memory;
    if (step.isIndexed) {
      at = new Memory(at.base(), file.read(in[0]), at.shift(), at.offset());
    }
    if (step.pointer != null && !(step.pointer.equals(heldPointer) && heldAt == out.size())) {
      out.emit(Opcode.MOV, Size.QWORD, Registers.SCRATCH, 0, step.pointer, 0);
    }
    if (step.results.length == 0) {
      Temp value = in[in.length - 1];
      if (value.isConstant && value.kind.bytes == Integer.BYTES) {
        out.emit(Opcode.MOV_VALUE, Size.DWORD, 0, 0, at, value.bits);
      } else {
        transfers.store(value.kind, at, file.read(value));
      }
      file.retire(step);
    } else if (in.length < 2) {
      transfers.load(step.results[0].kind, result(step), at);
    } else {
      // The result, the indices and the mask need three registers, and the mask's is cleared.
      int mask = file.take(in[1]);
      copy(in[1], mask);
      int result = file.take(step.results[0]);
      transfers.zero(result);
      if (in[1].kind == Temp.Kind.MASK) {
        out.emit(Opcode.VPGATHERDD, Size.ZMM, result, 0, at, Assembler.under(mask));
      } else {
        out.emit(Opcode.VPGATHERDD, Size.YMM, result, mask, at, 0);
      }
      file.retire(step);
      file.define(result, step.results[0]);
    }
    heldPointer = step.pointer;
    heldAt = out.size();
  }

  /** Says that code may come here from elsewhere, with anything in the scratch register. */
  void forgetPointer() {
    heldPointer = null;
  }

  private static boolean isHeld(Temp source) {
    return source.register != Registers.NONE;
  }

  /** Whether the step may overwrite the source's register. */
  private boolean isSpent(Temp source) {
    return isHeld(source) && file.ends(source);
  }

  /** The register of the source that may be memory, or none if it is read from its home. */
  private int operand(MachineStep.Compute step, Temp source) {
    boolean canRead =
        source.isBroadcast()
            ? step.opcode.canBroadcast()
            : source.home != null && step.opcode.canRead(source.homeBytes, step.size);
    return canRead && !isHeld(source) ? Registers.NONE : file.read(source);
  }

  /**
   * The register of the result. The sources' homes are freed last, since taking it may spill a
   * value, which must not go to a home that this instruction still reads.
   */
  private int result(MachineStep step) {
    file.vacate(step);
    int register = file.take(step.results[0]);
    file.retire(step);
    file.define(register, step.results[0]);
    return register;
  }

  /** The register of the result, holding a source. */
  private int overwritten(MachineStep step, Temp source) {
    int register = source.register;
    if (!isSpent(source)) {
      register = file.take(step.results[0]);
      copy(source, register);
    }
    file.retire(step);
    file.define(register, step.results[0]);
    return register;
  }

  private void copy(Temp source, int register) {
    if (isHeld(source)) {
      transfers.move(source.kind, register, source.register);
    } else {
      transfers.fetch(source, register);
    }
  }

  private void emit(
      MachineStep.Compute step,
      Opcode opcode,
      int reg,
      int extra,
      Temp last,
      int operand,
      int immediate) {
    if (operand == Registers.NONE) {
      int bits = last.isBroadcast() ? immediate | Assembler.BROADCAST : immediate;
      out.emit(opcode, step.size, reg, extra, Objects.requireNonNull(last.home), bits);
    } else {
      out.emit(opcode, step.size, reg, extra, operand, immediate);
    }
  }
}
