package dev.chiaro.internal.x86.encode;

/**
 * An address: {@code base + (index << shift) + offset}. The index is a vector for a gather.
 *
 * @param index a register, or {@link Registers#NONE}
 */
public record Memory(int base, int index, int shift, int offset) {
  public static Memory at(int base, int offset) {
    return new Memory(base, Registers.NONE, 0, offset);
  }
}
