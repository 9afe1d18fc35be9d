package dev.chiaro.internal.x86.encode;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Appends instructions to a buffer. An instruction has up to three operands, named here after the
 * fields that hold them: {@code reg}, the VEX prefix's {@code extra}, and a register or memory.
 * Fields that an opcode does not have are ignored, and so is its immediate. {@code wide} means 256
 * bits for vectors and 64 for general registers.
 */
public final class Assembler {
  /** The most bytes that a jump or a call takes. */
  public static final int LONG_JUMP = 6;

  private static final int LONGEST_INSTRUCTION = 15;

  private byte[] bytes = new byte[4096];
  private int size;

  public int size() {
    return size;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  public void emit(Opcode opcode, boolean wide, int reg, int extra, int register, int immediate) {
    int field = opcode.digit() < 0 ? reg : opcode.digit();
    boolean isShort = head(opcode, wide, field, extra, 0, register, immediate);
    bytes[size++] = (byte) (0xC0 | (field & 7) << 3 | (register & 7));
    tail(isShort ? 1 : opcode.immediateBytes(), immediate);
  }

  public void emit(Opcode opcode, boolean wide, int reg, int extra, Memory memory, int immediate) {
    int field = opcode.digit() < 0 ? reg : opcode.digit();
    int base = memory.base();
    int index = memory.index();
    int offset = memory.offset();
    boolean isIndexed = index != Registers.NONE;
    boolean isShort = head(opcode, wide, field, extra, isIndexed ? index : 0, base, immediate);
    // With no offset, the code of RBP and R13 would mean that there is no base.
    int offsetBytes =
        offset == 0 && (base & 7) != Registers.RBP ? 0 : offset == (byte) offset ? 1 : 4;
    int mode = Math.min(offsetBytes, 2) << 6 | (field & 7) << 3;
    if (isIndexed || (base & 7) == Registers.RSP) {
      bytes[size++] = (byte) (mode | 4);
      bytes[size++] = (byte) (memory.shift() << 6 | (isIndexed ? index & 7 : 4) << 3 | (base & 7));
    } else {
      bytes[size++] = (byte) (mode | (base & 7));
    }
    tail(offsetBytes, offset);
    tail(isShort ? 1 : opcode.immediateBytes(), immediate);
  }

  /** Writes prefixes and code, and says whether it took the form with a one-byte immediate. */
  private boolean head(
      Opcode opcode, boolean wide, int reg, int extra, int index, int base, int immediate) {
    reserve(LONGEST_INSTRUCTION);
    int high = (reg & 8) >> 1 | (index & 8) >> 2 | (base & 8) >> 3;
    if (opcode.hasVex()) {
      int prefix =
          opcode.prefix == 0 ? 0 : opcode.prefix == 0x66 ? 1 : opcode.prefix == 0xF3 ? 2 : 3;
      int last = (~extra & 15) << 3 | (wide ? 4 : 0) | prefix;
      if (opcode.escape == 0x0F && (high & 3) == 0) {
        bytes[size++] = (byte) 0xC5;
        bytes[size++] = (byte) ((~high & 4) << 5 | last);
      } else {
        int map = opcode.escape == 0x0F ? 1 : opcode.escape == 0x38 ? 2 : 3;
        bytes[size++] = (byte) 0xC4;
        bytes[size++] = (byte) ((~high & 7) << 5 | map);
        bytes[size++] = (byte) last;
      }
      bytes[size++] = (byte) opcode.code;
      return false;
    }
    if (wide || high != 0) {
      bytes[size++] = (byte) (0x40 | (wide ? 8 : 0) | high);
    }
    if (opcode.escape != 0) {
      bytes[size++] = (byte) opcode.escape;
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
