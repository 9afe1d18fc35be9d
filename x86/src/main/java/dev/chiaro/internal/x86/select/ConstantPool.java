package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Assembler;
import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Registers;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.Map;

/** The words that a program reads and never writes. They lie after its code. */
public final class ConstantPool {
  private final Assembler words = new Assembler();
  private final Map<IntBuffer, Memory> tables = new HashMap<>();

  /** The homes of constants, by their length in the high half of a key and their bits. */
  private final Map<Long, Memory> constants = new HashMap<>();

  /**
   * A constant in each lane of a vector, or in each of the four that a scalar's register has.
   * AVX-512 reads one word for all lanes, which keeps the pool in the cache.
   */
  Temp repeated(Temp.Kind kind, int bits) {
    int bytes =
        switch (kind) {
          case GENERAL, MASK, ZMM -> Integer.BYTES;
          case LANE, XMM, YMM -> kind.size.bytes;
        };
    long key = (long) bytes << Integer.SIZE | Integer.toUnsignedLong(bits);
    Memory home = constants.get(key);
    if (home == null) {
      home = next(bytes);
      constants.put(key, home);
      for (int i = 0; i < bytes; i += Integer.BYTES) {
        words.word(bits);
      }
    }
    return Temp.constant(kind, bits, home, bytes);
  }

  /** A table, which may be read as whole vectors. */
  Memory table(int[] contents) {
    IntBuffer key = IntBuffer.wrap(contents);
    Memory home = tables.get(key);
    if (home == null) {
      home = next(Temp.Kind.ZMM.bytes);
      tables.put(key, home);
      for (int word : contents) {
        words.word(word);
      }
      words.align(Temp.Kind.ZMM.bytes);
    }
    return home;
  }

  /** So many numbers from {@code first} on, {@code step} apart. */
  public Memory series(int first, int step, int count) {
    int[] contents = new int[count];
    for (int lane = 0; lane < contents.length; lane++) {
      contents[lane] = first + step * lane;
    }
    return table(contents);
  }

  private Memory next(int boundary) {
    words.align(boundary);
    return Memory.at(Registers.CONSTANTS, words.size());
  }

  /** Appends the pool to a program, and returns where it starts. */
  public int appendTo(Assembler program) {
    program.align(Temp.Kind.ZMM.bytes);
    int start = program.size();
    program.append(words, 0, words.size());
    return start;
  }
}
