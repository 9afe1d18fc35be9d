package dev.chiaro.internal.x86.encode;

/**
 * The table of instructions. The base is AVX2 with FMA and BMI2. Most vector instructions have the
 * same bytes in AVX-512, where a comparison writes a mask register.
 *
 * <p>A row's bytes are written as in Intel's manual: the mandatory prefix, the escape and the code,
 * with 00 for one that is absent. An escape of 38 or 3A stands for 0F 38 or 0F 3A.
 */
public enum Opcode {
  VADDPS(Form.BINARY, 0x00_0F_58, Traits.COMMUTES),
  VSUBPS(Form.BINARY, 0x00_0F_5C, 0),
  VMULPS(Form.BINARY, 0x00_0F_59, Traits.COMMUTES),
  VDIVPS(Form.BINARY, 0x00_0F_5E, 0),
  VMINPS(Form.BINARY, 0x00_0F_5D, 0),
  VMAXPS(Form.BINARY, 0x00_0F_5F, 0),
  VCMPPS(Form.BINARY, 0x00_0F_C2, Traits.BYTE),
  VADDSS(Form.BINARY, 0xF3_0F_58, Traits.WORD | Traits.COMMUTES),
  VSUBSS(Form.BINARY, 0xF3_0F_5C, Traits.WORD),
  VMULSS(Form.BINARY, 0xF3_0F_59, Traits.WORD | Traits.COMMUTES),
  VDIVSS(Form.BINARY, 0xF3_0F_5E, Traits.WORD),
  VMINSS(Form.BINARY, 0xF3_0F_5D, Traits.WORD),
  VMAXSS(Form.BINARY, 0xF3_0F_5F, Traits.WORD),
  VCMPSS(Form.BINARY, 0xF3_0F_C2, Traits.WORD | Traits.BYTE),
  VSQRTSS(Form.BINARY, 0xF3_0F_51, Traits.WORD),
  VDIVPD(Form.BINARY, 0x66_0F_5E, Traits.QUADS),
  VPAND(Form.BINARY, 0x66_0F_DB, Traits.COMMUTES),
  /** The second source, and not the first. */
  VPANDN(Form.BINARY, 0x66_0F_DF, 0),
  VPOR(Form.BINARY, 0x66_0F_EB, Traits.COMMUTES),
  VPXOR(Form.BINARY, 0x66_0F_EF, Traits.COMMUTES),
  VPADDD(Form.BINARY, 0x66_0F_FE, Traits.COMMUTES),
  VPSUBD(Form.BINARY, 0x66_0F_FA, 0),
  VPMULLD(Form.BINARY, 0x66_38_40, Traits.COMMUTES),
  VPMINSD(Form.BINARY, 0x66_38_39, Traits.COMMUTES),
  VPMAXSD(Form.BINARY, 0x66_38_3D, Traits.COMMUTES),
  VPMINUD(Form.BINARY, 0x66_38_3B, Traits.COMMUTES),
  VPCMPEQD(Form.BINARY, 0x66_0F_76, Traits.COMMUTES),
  VPCMPGTD(Form.BINARY, 0x66_0F_66, 0),
  VPSLLVD(Form.BINARY, 0x66_38_47, 0),
  VPSRLVD(Form.BINARY, 0x66_38_45, 0),
  VPSRAVD(Form.BINARY, 0x66_38_46, 0),
  /** The bytes of the first source that the second names. */
  VPSHUFB(Form.BINARY, 0x66_38_00, Traits.NO_BROADCAST),
  /** The lanes of the second source that the first names. */
  VPERMD(Form.BINARY, 0x66_38_36, 0),
  VINSERTI128(Form.BINARY, 0x66_3A_38, Traits.HALF | Traits.BYTE),
  /** The second source where the third is negative, and elsewhere the first. */
  VBLENDVPS(Form.BLEND, 0x66_3A_4A, Traits.BYTE),
  VSQRTPS(Form.UNARY, 0x00_0F_51, 0),
  VROUNDPS(Form.UNARY, 0x66_3A_08, Traits.BYTE),
  VCVTDQ2PS(Form.UNARY, 0x00_0F_5B, 0),
  VCVTTPS2DQ(Form.UNARY, 0xF3_0F_5B, 0),
  VCVTDQ2PD(Form.UNARY, 0xF3_0F_E6, Traits.HALF),
  VCVTTPD2DQ(Form.UNARY, 0x66_0F_E6, Traits.QUADS),
  VBROADCASTSS(Form.UNARY, 0x66_38_18, Traits.WORD),
  VMOVUPS(Form.UNARY, 0x00_0F_10, Traits.NO_BROADCAST),
  /** From a general register or from memory. */
  VMOVD(Form.UNARY, 0x66_0F_6E, Traits.WORD),
  VMOVMSKPS(Form.UNARY, 0x00_0F_50, Traits.NO_MEMORY),
  VMOVUPS_OUT(Form.OUT, 0x00_0F_11, Traits.NO_BROADCAST),
  /** To a general register or to memory. */
  VMOVD_OUT(Form.OUT, 0x66_0F_7E, Traits.WORD),
  VEXTRACTI128(Form.OUT, 0x66_3A_39, Traits.HALF | Traits.BYTE),
  VPSLLD(Form.SHIFT, 0x66_0F_72, Traits.BYTE | Traits.NO_MEMORY | Traits.digit(6)),
  VPSRLD(Form.SHIFT, 0x66_0F_72, Traits.BYTE | Traits.NO_MEMORY | Traits.digit(2)),
  VPSRAD(Form.SHIFT, 0x66_0F_72, Traits.BYTE | Traits.NO_MEMORY | Traits.digit(4)),
  /** The destination is a factor. */
  VFMADD213PS(Form.FUSED, 0x66_38_A8, 0),
  /** The destination is the addend. */
  VFMADD231PS(Form.FUSED, 0x66_38_B8, 0),
  VFMADD213SS(Form.FUSED, 0x66_38_A9, Traits.WORD),
  VFMADD231SS(Form.FUSED, 0x66_38_B9, Traits.WORD),
  VPGATHERDD(Form.GATHER, 0x66_38_90, Traits.WORD),
  VTESTPS(Form.COMPARE, 0x66_38_0E, 0),
  VUCOMISS(Form.COMPARE, 0x00_0F_2E, Traits.WORD),

  /** The second source in the lanes of the mask, and elsewhere the first. */
  VBLENDMPS(Form.BINARY, 0x66_38_65, Traits.EVEX),
  /** Compares ints by the predicate in the immediate. */
  VPCMPD(Form.BINARY, 0x66_3A_1F, Traits.EVEX | Traits.BYTE),
  VPROLVD(Form.BINARY, 0x66_38_15, Traits.EVEX),
  VPROLD(Form.SHIFT, 0x66_0F_72, Traits.EVEX | Traits.BYTE | Traits.NO_MEMORY | Traits.digit(1)),
  /** Any function of three bits, whose table is the immediate. */
  VPTERNLOGD(Form.TERNARY, 0x66_3A_25, Traits.EVEX | Traits.BYTE),
  VINSERTI32X8(Form.BINARY, 0x66_3A_3A, Traits.EVEX | Traits.HALF | Traits.BYTE),
  VEXTRACTI32X8(Form.OUT, 0x66_3A_3B, Traits.EVEX | Traits.HALF | Traits.BYTE),
  /** From a mask register to words of 0 or -1, and from the signs of words to a mask. */
  VPMOVM2D(Form.UNARY, 0xF3_38_38, Traits.EVEX | Traits.NO_MEMORY),
  VPMOVD2M(Form.UNARY, 0xF3_38_39, Traits.EVEX | Traits.NO_MEMORY),
  KANDW(Form.BINARY, 0x00_0F_41, Traits.NO_MEMORY),
  /** The second source, and not the first. */
  KANDNW(Form.BINARY, 0x00_0F_42, Traits.NO_MEMORY),
  KORW(Form.BINARY, 0x00_0F_45, Traits.NO_MEMORY),
  KNOTW(Form.UNARY, 0x00_0F_44, Traits.NO_MEMORY),
  KMOVW(Form.UNARY, 0x00_0F_90, Traits.WORD),
  /** To memory alone. */
  KMOVW_OUT(Form.OUT, 0x00_0F_91, Traits.WORD),
  KMOVW_FROM_GENERAL(Form.UNARY, 0x00_0F_92, Traits.NO_MEMORY),
  KMOVW_TO_GENERAL(Form.UNARY, 0x00_0F_93, Traits.NO_MEMORY),
  KORTESTW(Form.COMPARE, 0x00_0F_98, Traits.NO_MEMORY),

  SHLX(Form.COUNTED, 0x66_38_F7, Traits.WORD),
  SHRX(Form.COUNTED, 0xF2_38_F7, Traits.WORD),
  SARX(Form.COUNTED, 0xF3_38_F7, Traits.WORD),
  RORX(Form.UNARY, 0xF2_3A_F0, Traits.WORD | Traits.BYTE),

  MOV(Form.UNARY, 0x8B, Traits.PLAIN),
  MOVSXD(Form.UNARY, 0x63, Traits.PLAIN),
  LEA(Form.UNARY, 0x8D, Traits.PLAIN),
  IMUL_BY(Form.UNARY, 0x69, Traits.PLAIN | Traits.DWORD),
  MOV_OUT(Form.OUT, 0x89, Traits.PLAIN),
  ADD(Form.UPDATE, 0x03, Traits.PLAIN | Traits.COMMUTES),
  SUB(Form.UPDATE, 0x2B, Traits.PLAIN),
  AND(Form.UPDATE, 0x23, Traits.PLAIN | Traits.COMMUTES),
  OR(Form.UPDATE, 0x0B, Traits.PLAIN | Traits.COMMUTES),
  XOR(Form.UPDATE, 0x33, Traits.PLAIN | Traits.COMMUTES),
  IMUL(Form.UPDATE, 0x00_0F_AF, Traits.PLAIN | Traits.COMMUTES),
  /** The immediate is the code of a {@link Condition}. */
  CMOV(Form.UPDATE, 0x00_0F_40, Traits.PLAIN | Traits.CONDITIONAL),
  ADD_BY(Form.IN_PLACE, 0x81, Traits.PLAIN | Traits.DWORD | Traits.digit(0)),
  OR_BY(Form.IN_PLACE, 0x81, Traits.PLAIN | Traits.DWORD | Traits.digit(1)),
  AND_BY(Form.IN_PLACE, 0x81, Traits.PLAIN | Traits.DWORD | Traits.digit(4)),
  XOR_BY(Form.IN_PLACE, 0x81, Traits.PLAIN | Traits.DWORD | Traits.digit(6)),
  SHL_BY(Form.IN_PLACE, 0xC1, Traits.PLAIN | Traits.BYTE | Traits.digit(4)),
  SHR_BY(Form.IN_PLACE, 0xC1, Traits.PLAIN | Traits.BYTE | Traits.digit(5)),
  SAR_BY(Form.IN_PLACE, 0xC1, Traits.PLAIN | Traits.BYTE | Traits.digit(7)),
  NEG(Form.IN_PLACE, 0xF7, Traits.PLAIN | Traits.digit(3)),
  CMP(Form.COMPARE, 0x3B, Traits.PLAIN),
  TEST(Form.COMPARE, 0x85, Traits.PLAIN | Traits.COMMUTES),
  CMP_WITH(Form.ALONE, 0x81, Traits.PLAIN | Traits.DWORD | Traits.digit(7)),
  MOV_VALUE(Form.ALONE, 0xC7, Traits.PLAIN | Traits.DWORD | Traits.digit(0)),
  PUSH(Form.ALONE, 0xFF, Traits.PLAIN | Traits.digit(6)),
  POP(Form.ALONE, 0x8F, Traits.PLAIN | Traits.digit(0)),
  CALL(Form.ALONE, 0xFF, Traits.PLAIN | Traits.digit(2));

  /** Where an instruction has its operands. Of its sources, just one may lie in memory. */
  public enum Form {
    /** A destination, a register, and a register or memory. In AVX-512 a mask may follow. */
    BINARY,
    /** The same and one more register, whose number goes in the immediate. */
    BLEND,
    /** A destination, and a register or memory. In AVX-512 a mask may follow. */
    UNARY,
    /** A destination that may be memory, and a register. */
    OUT,
    /** A destination and a register, which is shifted by the immediate. */
    SHIFT,
    /** A destination, a register or memory, and the register that has the count. */
    COUNTED,
    /** Three sources, of which one is also the destination. */
    FUSED,
    /** The same, but the immediate says what each source does. */
    TERNARY,
    /** A destination, memory under a vector of indices, and a mask that is used up. */
    GATHER,
    /** Sets the flags from a register, and a register or memory. */
    COMPARE,
    /** A destination that is also the first source, and a register or memory. */
    UPDATE,
    /** A destination that is also the only source. */
    IN_PLACE,
    /** A register or memory, and no destination. */
    ALONE
  }

  private static final class Traits {
    static final int COMMUTES = 1;

    /** Memory is read as four bytes whatever the length of the vectors, or as half of one. */
    static final int WORD = 2;

    static final int HALF = 4;
    static final int NO_MEMORY = 8;

    /** It has an immediate of one byte, or of four. */
    static final int BYTE = 16;

    static final int DWORD = 32;
    static final int CONDITIONAL = 64;
    static final int NO_VEX = 128;
    static final int PLAIN = NO_VEX | WORD;

    /** Only AVX-512 has it. */
    static final int EVEX = 256;

    /** Its lanes have 64 bits, which AVX-512 must be told. */
    static final int QUADS = 512;

    static final int NO_BROADCAST = 1024;

    /** A digit that extends the code takes the place of the register operand. */
    static int digit(int digit) {
      return (digit + 1) << 11;
    }
  }

  public final Form form;

  /** The prefix and the escape, by the numbers that they have in a VEX prefix. */
  final int prefix;

  final int map;
  final int code;
  private final int traits;

  Opcode(Form form, int bytes, int traits) {
    this.form = form;
    int mandatory = bytes >>> 16;
    int escape = (bytes >> 8) & 0xff;
    prefix = mandatory == 0 ? 0 : mandatory == 0x66 ? 1 : mandatory == 0xF3 ? 2 : 3;
    map = escape == 0 ? 0 : escape == 0x0F ? 1 : escape == 0x38 ? 2 : 3;
    code = bytes & 0xff;
    this.traits = traits;
  }

  public boolean commutes() {
    return (traits & Traits.COMMUTES) != 0;
  }

  /** Whether its operand may be memory that holds just so many bytes. */
  public boolean canRead(int bytes, Size width) {
    return (traits & Traits.NO_MEMORY) == 0 && bytesRead(width) <= bytes;
  }

  /** Whether AVX-512 lets its operand be one word in memory, for all lanes. */
  public boolean canBroadcast() {
    int obstacles = Traits.WORD | Traits.HALF | Traits.NO_MEMORY | Traits.QUADS;
    return (traits & (obstacles | Traits.NO_BROADCAST)) == 0;
  }

  int bytesRead(Size width) {
    return (traits & Traits.WORD) != 0
        ? Integer.BYTES
        : (traits & Traits.HALF) != 0 ? width.bytes / 2 : width.bytes;
  }

  boolean isEvexOnly() {
    return (traits & Traits.EVEX) != 0;
  }

  boolean hasQuads() {
    return (traits & Traits.QUADS) != 0;
  }

  boolean hasVex() {
    return (traits & Traits.NO_VEX) == 0;
  }

  boolean isConditional() {
    return (traits & Traits.CONDITIONAL) != 0;
  }

  int immediateBytes() {
    return (traits & Traits.DWORD) != 0 ? 4 : (traits & Traits.BYTE) != 0 ? 1 : 0;
  }

  /** The digit that extends the code, or -1. */
  int digit() {
    return (traits >> 11) - 1;
  }
}
