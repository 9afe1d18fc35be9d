package dev.chiaro.internal.x86.encode;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Appends instructions to a buffer. An instruction has up to three operands, named here after the
 * fields that hold them: {@code reg}, the VEX prefix's {@code extra}, and a register or memory.
 * Fields that an opcode does not have are ignored, and so is its immediate.
 *
 * <p>A vector instruction gets the EVEX prefix of AVX-512 only if its opcode, its size or one of
 * its registers needs that. Its immediate may then carry {@link #BROADCAST} and {@link #under}
 * above its own byte.
 */
public final class Assembler {
  /** The most bytes that a jump or a call takes. */
  public static final int LONG_JUMP = 6;

  /** The operand in memory is one word, which all lanes get. */
  public static final int BROADCAST = 0x10 << Byte.SIZE;

  /** The lanes outside the mask become zero, and do not keep their values. */
  public static final int ZEROING = 0x80 << Byte.SIZE;

  private static final int LONGEST_INSTRUCTION = 15;

  private byte[] bytes = new byte[4096];
  private int size;

  public int size() {
    return size;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  /** Makes an instruction work on the lanes of a mask register alone. */
  public static int under(int mask) {
    return (mask & 7) << Byte.SIZE;
  }

  public void emit(Opcode opcode, Size width, int reg, int extra, int register, int immediate) {
    int field = opcode.digit() < 0 ? reg : opcode.digit();
    int immediateBytes = opcode.immediateBytes();
    if (needsEvex(opcode, width, Math.max(register, Math.max(field, extra)))) {
      // With no index, that bit of the prefix is the register's fifth.
      evex(opcode, width, field, extra, fifth(register) << 3, register, immediate);
    } else if (head(opcode, width, field, extra, 0, register, immediate)) {
      immediateBytes = 1;
    }
    bytes[size++] = (byte) (0xC0 | (field & 7) << 3 | (register & 7));
    tail(immediateBytes, immediate);
  }

  public void emit(Opcode opcode, Size width, int reg, int extra, Memory memory, int immediate) {
    int field = opcode.digit() < 0 ? reg : opcode.digit();
    int base = memory.base();
    boolean isIndexed = memory.index() != Registers.NONE;
    int index = isIndexed ? memory.index() : 0;
    int immediateBytes = opcode.immediateBytes();
    // Under EVEX an offset of one byte counts in operands, and not in bytes.
    int unit = 1;
    if (needsEvex(opcode, width, Math.max(index, Math.max(field, extra)))) {
      // A gather's index has its fifth bit where that of the extra register would be.
      int other = index >= Registers.VECTOR16 ? Registers.VECTOR16 : extra;
      evex(opcode, width, field, other, index, base, immediate);
      unit = (immediate & BROADCAST) != 0 ? Integer.BYTES : opcode.bytesRead(width);
    } else if (head(opcode, width, field, extra, index, base, immediate)) {
      immediateBytes = 1;
    }
    int offset = memory.offset();
    boolean isNear = (byte) (offset / unit) * unit == offset;
    // With no offset, the code of RBP and R13 would mean that there is no base.
    int offsetBytes = offset == 0 && (base & 7) != Registers.RBP ? 0 : isNear ? 1 : 4;
    int mode = Math.min(offsetBytes, 2) << 6 | (field & 7) << 3;
    if (isIndexed || (base & 7) == Registers.RSP) {
      bytes[size++] = (byte) (mode | 4);
      bytes[size++] = (byte) (memory.shift() << 6 | (isIndexed ? index & 7 : 4) << 3 | (base & 7));
    } else {
      bytes[size++] = (byte) (mode | (base & 7));
    }
    tail(offsetBytes, isNear ? offset / unit : offset);
    tail(immediateBytes, immediate);
  }

  private static boolean needsEvex(Opcode opcode, Size width, int highestRegister) {
    return width == Size.ZMM || highestRegister >= Registers.VECTOR16 || opcode.isEvexOnly();
  }

  private static int fifth(int register) {
    return register >= Registers.VECTOR16 ? 1 : 0;
  }

  /** The fourth bits of the three registers that the bytes after the code name. */
  private static int fourths(int reg, int index, int base) {
    return (reg & 8) >> 1 | (index & 8) >> 2 | (base & 8) >> 3;
  }

  private void evex(
      Opcode opcode, Size width, int reg, int extra, int index, int base, int immediate) {
    reserve(LONGEST_INSTRUCTION);
    int high = fourths(reg, index, base) << 1 | fifth(reg);
    int length = width == Size.ZMM ? 2 : width == Size.YMM ? 1 : 0;
    bytes[size++] = 0x62;
    bytes[size++] = (byte) ((~high & 15) << 4 | opcode.map);
    bytes[size++] =
        (byte) ((opcode.hasQuads() ? 0x80 : 0) | (~extra & 15) << 3 | 4 | opcode.prefix);
    bytes[size++] = (byte) (immediate >> Byte.SIZE | length << 5 | (fifth(extra) ^ 1) << 3);
    bytes[size++] = (byte) opcode.code;
  }

  /** Writes prefixes and code, and says whether it took the form with a one-byte immediate. */
  private boolean head(
      Opcode opcode, Size width, int reg, int extra, int index, int base, int immediate) {
    reserve(LONGEST_INSTRUCTION);
    int high = fourths(reg, index, base);
    if (opcode.hasVex()) {
      // An instruction on two mask registers has the length bit too.
      boolean isLong =
          width == Size.YMM || (width == Size.DWORD && opcode.form == Opcode.Form.BINARY);
      int last = (~extra & 15) << 3 | (isLong ? 4 : 0) | opcode.prefix;
      if (opcode.map == 1 && (high & 3) == 0) {
        bytes[size++] = (byte) 0xC5;
        bytes[size++] = (byte) ((~high & 4) << 5 | last);
      } else {
        bytes[size++] = (byte) 0xC4;
        bytes[size++] = (byte) ((~high & 7) << 5 | opcode.map);
        bytes[size++] = (byte) last;
      }
      bytes[size++] = (byte) opcode.code;
      return false;
    }
    if (width == Size.QWORD || high != 0) {
      bytes[size++] = (byte) (0x40 | (width == Size.QWORD ? 8 : 0) | high);
    }
    if (opcode.map != 0) {
      bytes[size++] = 0x0F;
    }
    boolean isShort = (opcode.code == 0x81 || opcode.code == 0x69) && immediate == (byte) immediate;
    bytes[size++] = (byte) (opcode.code + (isShort ? 2 : opcode.isConditional() ? immediate : 0));
    return isShort;
  }

  private void tail(int count, int value) {
    for (int i = 0; i < count; i++) {
      bytes[size++] = (byte) (value >> (8 * i));
    }
  }

  /** Sets a general register, and leaves the flags alone. */
  public void moveValue(int register, int value) {
    reserve(LONGEST_INSTRUCTION);
    if (register >= 8) {
      bytes[size++] = 0x41;
    }
    bytes[size++] = (byte) (0xB8 + (register & 7));
    tail(4, value);
  }

  /** Sets a general register to 1 or 0, by way of the scratch register. */
  public void set(Condition condition, int register) {
    put(0x0F, 0x90 + condition.code, 0xC0);
    if (register >= 8) {
      put(0x44);
    }
    put(0x0F, 0xB6, 0xC0 | (register & 7) << 3);
  }

  /** Points a general register at a place in this buffer. */
  public void loadAddress(int register, int target) {
    put(0x48 | (register & 8) >> 1, 0x8D, 5 | (register & 7) << 3);
    distanceTo(target);
  }

  public void call(int target) {
    put(0xE8);
    distanceTo(target);
  }

  /** The length of a jump, which is always taken if it has no condition. */
  public static int jumpBytes(@Nullable Condition condition, boolean isShort) {
    return isShort ? 2 : condition == null ? LONG_JUMP - 1 : LONG_JUMP;
  }

  /** Jumps to a place in this buffer. A short jump reaches 127 bytes from its end. */
  public void jump(@Nullable Condition condition, int target, boolean isShort) {
    if (isShort) {
      put(condition == null ? 0xEB : 0x70 + condition.code, target - size - 2);
      return;
    }
    if (condition == null) {
      put(0xE9);
    } else {
      put(0x0F, 0x80 + condition.code);
    }
    distanceTo(target);
  }

  public void cpuid() {
    put(0x0F, 0xA2);
  }

  public void xgetbv() {
    put(0x0F, 0x01, 0xD0);
  }

  public void ret() {
    put(0xC3);
  }

  /** Clears the upper halves of the vectors, which would slow the host's own code. */
  public void vzeroupper() {
    put(0xC5, 0xF8, 0x77);
  }

  /** Pads to a multiple of a power of two, with instructions that trap. */
  public void align(int boundary) {
    while ((size & (boundary - 1)) != 0) {
      put(0xCC);
    }
  }

  public void append(Assembler other, int from, int to) {
    reserve(to - from);
    System.arraycopy(other.bytes, from, bytes, size, to - from);
    size += to - from;
  }

  public void word(int value) {
    reserve(4);
    tail(4, value);
  }

  private void distanceTo(int target) {
    word(target - size - 4);
  }

  private void put(int... values) {
    reserve(values.length);
    for (int value : values) {
      bytes[size++] = (byte) value;
    }
  }

  private void reserve(int count) {
    if (count > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + count));
    }
  }
}
