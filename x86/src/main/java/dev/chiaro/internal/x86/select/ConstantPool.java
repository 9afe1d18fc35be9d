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
  private final Map<Integer, Memory> lanes = new HashMap<>();
  private final Map<Integer, Memory> vectors = new HashMap<>();
  private final Map<IntBuffer, Memory> tables = new HashMap<>();

  /** A constant in each lane of a vector, or in each of the four that a scalar's half has. */
  Temp repeated(Temp.Kind kind, int bits) {
    boolean isWide = kind == Temp.Kind.VECTOR;
    int bytes = isWide ? kind.bytes : Temp.Kind.HALF.bytes;
    Map<Integer, Memory> known = isWide ? vectors : lanes;
    Memory home = known.get(bits);
    if (home == null) {
      home = next(bytes);
      known.put(bits, home);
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
      home = next(Temp.Kind.VECTOR.bytes);
      tables.put(key, home);
      for (int word : contents) {
        words.word(word);
      }
      words.align(Temp.Kind.VECTOR.bytes);
    }
    return home;
  }

  /** A vector of eight words. */
  public Temp vector(int... contents) {
    return Temp.lying(Temp.Kind.VECTOR, table(contents), Temp.Kind.VECTOR.bytes);
  }

  /** Eight numbers from {@code first} on, {@code step} apart. */
  public Memory series(int first, int step) {
    int[] contents = new int[StepBuilder.LANES_A_VECTOR];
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
    program.align(2 * Temp.Kind.VECTOR.bytes);
    int start = program.size();
    program.append(words, 0, words.size());
    return start;
  }
}
