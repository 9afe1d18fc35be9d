package dev.chiaro.internal.x86.allocate;

import dev.chiaro.internal.x86.encode.Assembler;
import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Opcode;
import dev.chiaro.internal.x86.encode.Registers;
import java.util.Objects;

/** Copies one value between registers and memory. No copy changes the flags. */
final class Transfers {
  private final Assembler out;

  Transfers(Assembler out) {
    this.out = out;
  }

  void move(Temp.Kind kind, int to, int from) {
    if (to != from) {
      out.emit(
          kind == Temp.Kind.GENERAL ? Opcode.MOV : Opcode.VMOVUPS, isWide(kind), to, 0, from, 0);
    }
  }

  /** Gets a value that is in no register. */
  void fetch(Temp temp, int register) {
    if (temp.isConstant && register < Registers.YMM0) {
      out.moveValue(register, temp.bits);
    } else if (temp.isConstant && temp.bits == 0) {
      zero(register);
    } else {
      load(temp.kind, register, Objects.requireNonNull(temp.home));
    }
  }

  void zero(int vector) {
    out.emit(Opcode.VPXOR, false, vector, vector, vector, 0);
  }

  void load(Temp.Kind kind, int register, Memory from) {
    Opcode opcode =
        register < Registers.YMM0 ? Opcode.MOV : kind.bytes == 4 ? Opcode.VMOVD : Opcode.VMOVUPS;
    out.emit(opcode, isWide(kind), register, 0, from, 0);
  }

  void store(Temp.Kind kind, Memory to, int register) {
    Opcode opcode =
        register < Registers.YMM0
            ? Opcode.MOV_OUT
            : kind.bytes == 4 ? Opcode.VMOVD_OUT : Opcode.VMOVUPS_OUT;
    out.emit(opcode, isWide(kind), register, 0, to, 0);
  }

  private static boolean isWide(Temp.Kind kind) {
    return kind == Temp.Kind.VECTOR;
  }
}
