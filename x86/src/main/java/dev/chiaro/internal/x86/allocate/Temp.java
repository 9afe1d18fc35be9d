package dev.chiaro.internal.x86.allocate;

import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Registers;
import dev.chiaro.internal.x86.encode.Size;
import org.jspecify.annotations.Nullable;

/** A value that fits one register. */
public final class Temp {
  /** What it fills. Only so many bytes of its register mean anything. */
  public enum Kind {
    GENERAL(4, Size.DWORD, Registers.GENERAL),
    /** The lowest lane of a vector register. */
    LANE(4, Size.XMM, Registers.LOW_VECTORS),
    XMM(16, Size.XMM, Registers.LOW_VECTORS),
    YMM(32, Size.YMM, Registers.LOW_VECTORS),
    ZMM(64, Size.ZMM, Registers.VECTORS),
    /** A bit for each of sixteen lanes. */
    MASK(4, Size.DWORD, Registers.MASKS);

    public final int bytes;

    /** That of the instructions that work on it. */
    public final Size size;

    private final long registers;

    Kind(int bytes, Size size, long registers) {
      this.bytes = bytes;
      this.size = size;
      this.registers = registers;
    }

    public long registers() {
      return registers;
    }

    /** The one to take of some registers. Long vectors leave the low ones to the other kinds. */
    public int best(long free) {
      return this == ZMM
          ? Long.SIZE - 1 - Long.numberOfLeadingZeros(free)
          : Long.numberOfTrailingZeros(free);
    }
  }

  public final Kind kind;

  /** Whether each lane is {@link #bits}. */
  public final boolean isConstant;

  public final int bits;

  /** Whether it can be had at any time, since it is a constant or its home never changes. */
  public final boolean isFixed;

  /** Where it lies while it is in no register, and how much may be read there. */
  @Nullable Memory home;

  final int homeBytes;

  @Nullable MachineStep definition;
  int resultIndex;
  int register = Registers.NONE;

  /** The value whose register this one should take, to save a move, and the last that it had. */
  @Nullable Temp hint;

  int lastRegister = Registers.NONE;

  /** Positions of steps. */
  int definedAt = -1;

  int lastUse = -1;

  /** Its next and its last entry in {@link Uses}, and the last loop that noted it there. */
  int nextEntry;

  int lastEntry;
  int notedInLoop = -1;
  boolean isNeeded;
  boolean isReleased;

  private Temp(Kind kind, boolean isConstant, int bits, @Nullable Memory home, int homeBytes) {
    this.kind = kind;
    this.isConstant = isConstant;
    this.bits = bits;
    this.home = home;
    this.homeBytes = homeBytes;
    isFixed = isConstant || home != null;
  }

  /** A value that a step will define. */
  public static Temp of(Kind kind) {
    return new Temp(kind, false, 0, null, kind.bytes);
  }

  /** What lies in memory that does not change while the function runs. It needs no step. */
  public static Temp lying(Kind kind, Memory home, int bytes) {
    return new Temp(kind, false, 0, home, bytes);
  }

  /** A constant, which lies in memory too unless it is for a general register. It needs no step. */
  public static Temp constant(Kind kind, int bits, @Nullable Memory home, int bytes) {
    return new Temp(kind, true, bits, home, bytes);
  }

  /** Whether its home has just one word for all its lanes. */
  boolean isBroadcast() {
    return kind == Kind.ZMM && homeBytes == Integer.BYTES;
  }

  /** Whether a step reads it. That is known once the function has been allocated. */
  public boolean isUsed() {
    return lastUse >= 0;
  }
}
