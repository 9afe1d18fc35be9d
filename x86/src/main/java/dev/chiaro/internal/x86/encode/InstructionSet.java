package dev.chiaro.internal.x86.encode;

import dev.chiaro.internal.ir.IrException;

/** The instructions that a program may use. Both sets give the same bits. */
public enum InstructionSet {
  /** AVX2, FMA and BMI2: 16 vectors of 8 lanes. */
  AVX2,

  /** Those and AVX-512 F, DQ, BW and VL: 32 vectors of 16 lanes, and mask registers. */
  AVX512;

  /** This set, unless {@code CHIARO_X86} asks for a smaller one. */
  public InstructionSet limited() {
    String setting = System.getenv("CHIARO_X86");
    return switch (setting == null ? "" : setting) {
      case "", "auto" -> this;
      case "avx2" -> AVX2;
      default -> throw new IrException("CHIARO_X86 is '" + setting + "'; it must be auto or avx2");
    };
  }
}
