package dev.chiaro.internal.x86.allocate;

import dev.chiaro.internal.x86.encode.Assembler;
import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Opcode;
import dev.chiaro.internal.x86.encode.Registers;
import dev.chiaro.internal.x86.encode.Size;
import java.util.Objects;

/** Copies one value between registers and memory. No copy changes the flags. */
final class Transfers {
  private final Assembler out;

  Transfers(Assembler out) {
    this.out = out;
  }

  void move(Temp.Kind kind, int to, int from) {
    if (to != from) {
      Opcode opcode = byRegister(to, Opcode.MOV, Opcode.KMOVW, Opcode.VMOVUPS);
      out.emit(opcode, kind.size, to, 0, from, 0);
    }
  }

  /** Gets a value that is in no register. */
  void fetch(Temp temp, int register) {
    if (temp.isConstant && register < Registers.K0) {
      out.moveValue(register, temp.bits);
    } else if (temp.isConstant && temp.bits == 0 && register >= Registers.VECTOR0) {
      zero(register);
    } else if (temp.isBroadcast()) {
      out.emit(Opcode.VBROADCASTSS, Size.ZMM, register, 0, Objects.requireNonNull(temp.home), 0);
    } else {
      load(temp.kind, register, Objects.requireNonNull(temp.home));
    }
  }

  void zero(int vector) {
    out.emit(Opcode.VPXOR, Size.XMM, vector, vector, vector, 0);
  }

  /** A word of any kind may pass through a general register. */
  void load(Temp.Kind kind, int register, Memory from) {
    Opcode vector = kind == Temp.Kind.LANE ? Opcode.VMOVD : Opcode.VMOVUPS;
    out.emit(
        byRegister(register, Opcode.MOV, Opcode.KMOVW, vector), kind.size, register, 0, from, 0);
  }

  void store(Temp.Kind kind, Memory to, int register) {
    Opcode vector = kind == Temp.Kind.LANE ? Opcode.VMOVD_OUT : Opcode.VMOVUPS_OUT;
    Opcode opcode = byRegister(register, Opcode.MOV_OUT, Opcode.KMOVW_OUT, vector);
    out.emit(opcode, kind.size, register, 0, to, 0);
  }

  private static Opcode byRegister(int register, Opcode general, Opcode mask, Opcode vector) {
    return register < Registers.K0 ? general : register < Registers.VECTOR0 ? mask : vector;
  }
}
