package dev.chiaro.internal.x86.run;

import dev.chiaro.internal.ir.exec.BackendUnavailable;
import dev.chiaro.internal.x86.encode.Assembler;
import dev.chiaro.internal.x86.encode.InstructionSet;
import dev.chiaro.internal.x86.encode.Opcode;
import dev.chiaro.internal.x86.encode.Registers;
import dev.chiaro.internal.x86.encode.Size;
import java.lang.foreign.MemorySegment;

/** Finds out whether this process can run our code, by running some. */
public final class Processor {
  private static final int FMA_XSAVE_AND_AVX = 1 << 12 | 1 << 27 | 1 << 28;
  private static final int AVX2_AND_BMI2 = 1 << 5 | 1 << 8;
  private static final int SAVES_VECTORS = 0b110;
  private static final int AVX512_F_DQ_BW_AND_VL = 1 << 16 | 1 << 17 | 1 << 30 | 1 << 31;
  private static final int SAVES_MASKS_AND_LONG_VECTORS = 0b1110_0000;

  private Processor() {}

  /**
   * The most that the processor and the system can run.
   *
   * @throws BackendUnavailable if that is less than AVX2
   */
  public static InstructionSet instructions() {
    Assembler out = new Assembler();
    int inEbx = writeCpuid(out, Registers.RBX);
    int inEcx = writeCpuid(out, Registers.RCX);
    int highestLeaf = writeCpuid(out, Registers.RAX);
    int savedState = out.size();
    out.moveValue(Registers.RCX, 0);
    out.xgetbv();
    out.ret();
    MemorySegment code = Pages.executable(out.toBytes());
    if (!has(code, inEcx, 1, FMA_XSAVE_AND_AVX)
        || !has(code, savedState, 0, SAVES_VECTORS)
        || (int) NativeCalls.call(code.asSlice(highestLeaf), 0, 0, 0) < 7
        || !has(code, inEbx, 7, AVX2_AND_BMI2)) {
      throw new BackendUnavailable("the processor lacks AVX2, FMA or BMI2");
    }
    return has(code, inEbx, 7, AVX512_F_DQ_BW_AND_VL)
            && has(code, savedState, 0, SAVES_MASKS_AND_LONG_VECTORS)
        ? InstructionSet.AVX512
        : InstructionSet.AVX2;
  }

  private static int writeCpuid(Assembler out, int answer) {
    int address = out.size();
    out.emit(Opcode.PUSH, Size.DWORD, 0, 0, Registers.RBX, 0);
    out.emit(Opcode.MOV, Size.DWORD, Registers.RAX, 0, Registers.RDI, 0);
    out.moveValue(Registers.RCX, 0);
    out.cpuid();
    out.emit(Opcode.MOV, Size.DWORD, Registers.RAX, 0, answer, 0);
    out.emit(Opcode.POP, Size.DWORD, 0, 0, Registers.RBX, 0);
    out.ret();
    return address;
  }

  private static boolean has(MemorySegment code, int function, int leaf, int bits) {
    return ((int) NativeCalls.call(code.asSlice(function), leaf, 0, 0) & bits) == bits;
  }
}
