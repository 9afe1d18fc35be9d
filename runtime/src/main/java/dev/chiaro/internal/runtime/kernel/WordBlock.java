package dev.chiaro.internal.runtime.kernel;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.chiaro.internal.ir.exec.BlockService;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Words of native memory for kernels. They start as zeros, and go once nothing refers to them. */
public final class WordBlock {
  public static final int MOST_WORDS = Integer.MAX_VALUE - 2 * BlockService.PADDING;

  /** The words after a column's last point that a kernel's idle lanes may overwrite. */
  public static final int COLUMN_ROOM = BlockService.MOST_LANES;

  private static final int CACHE_LINE = 64;

  private final MemorySegment memory;

  public WordBlock(int words) {
    memory =
        Arena.ofAuto().allocate(Integer.BYTES * ((long) words + BlockService.PADDING), CACHE_LINE);
  }

  public MemorySegment memory() {
    return memory;
  }

  public void put(int at, int[] words, int count) {
    MemorySegment.copy(words, 0, memory, JAVA_INT, (long) Integer.BYTES * at, count);
  }

  public void put(int at, float[] words, int count) {
    MemorySegment.copy(words, 0, memory, JAVA_FLOAT, (long) Integer.BYTES * at, count);
  }
}
