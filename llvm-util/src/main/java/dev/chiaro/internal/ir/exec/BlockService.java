package dev.chiaro.internal.ir.exec;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Type.Scalar;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/**
 * One access of a kernel to its two blocks of words: one that all threads share and only read, and
 * the thread's own. An index past a block means its last word. Machine code makes the accesses by
 * itself.
 */
public record BlockService(Access access, int words, MemorySegment shared, MemorySegment own)
    implements Service {
  /** A run has at most so many points. */
  public static final int MOST_POINTS = 512;

  /** Code that makes the accesses by itself has at most so many lanes. */
  public static final int MOST_LANES = 32;

  /** The words after a block's last, which an access that starts at the last may reach. */
  public static final int PADDING = 2 * MOST_POINTS;

  /** Each takes an index first. */
  public enum Access {
    /** Reads words in a row. */
    SHARED,
    /** The same, of words that the run has not written. */
    OWN,
    /** Writes one word. */
    PUT,
    /** Reads the word that lies the point's number after the index. */
    COLUMN,
    /** Writes that word. Wide code may also write those of the idle lanes after the last point. */
    PUT_COLUMN;

    public boolean writes() {
      return this == PUT || this == PUT_COLUMN;
    }

    public boolean isByPoint() {
      return this == COLUMN || this == PUT_COLUMN;
    }

    /** The external for words of these types. */
    public Extern of(List<Scalar> types) {
      StringBuilder name = new StringBuilder("block." + name() + ".");
      types.forEach(type -> name.append(type == Scalar.FLOAT ? 'f' : 'i'));
      List<Scalar> parameters = new ArrayList<>(List.of(Scalar.INT));
      if (writes()) {
        parameters.addAll(types);
      }
      return new Extern(
          name.toString(),
          this == SHARED || this == OWN ? Extern.Effect.STABLE : Extern.Effect.WRITES,
          List.copyOf(parameters),
          writes() ? List.of() : List.copyOf(types));
    }

    public static Access of(Extern extern) {
      String name = extern.name();
      return valueOf(name.substring(name.indexOf('.') + 1, name.lastIndexOf('.')));
    }
  }

  public static int lastWord(MemorySegment block) {
    return (int) (block.byteSize() / Integer.BYTES) - PADDING - 1;
  }

  @Override
  public void call(int point, int[] arguments, int[] results) {
    MemorySegment block = access == Access.SHARED ? shared : own;
    long index = Math.min(Integer.toUnsignedLong(arguments[0]), lastWord(block));
    index += access.isByPoint() ? point : 0;
    if (access.writes()) {
      block.setAtIndex(ValueLayout.JAVA_INT, index, arguments[1]);
    }
    for (int i = 0; i < words; i++) {
      results[i] = block.getAtIndex(ValueLayout.JAVA_INT, index + i);
    }
  }
}
