package dev.chiaro.internal.x86.allocate;

import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Registers;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * The slots in which a function keeps what has no register. There is no recursion, so they lie at
 * fixed places in the workspace, above those of every function that it calls.
 */
public final class FrameSlots {
  private final Map<Integer, Deque<Memory>> free = new HashMap<>();
  private int end;

  public FrameSlots(int start) {
    end = start;
  }

  public int end() {
    return end;
  }

  /** A slot, of a power of two of bytes, that nothing else has had. */
  public Memory fresh(int bytes) {
    int offset = (end + bytes - 1) & -bytes;
    end = Math.addExact(offset, bytes);
    return Memory.at(Registers.WORKSPACE, offset);
  }

  /** Slots are used again for values of one size, so two are either the same or apart. */
  Memory homeOf(Temp temp) {
    if (temp.home == null) {
      Memory reused = freeOf(temp.kind.bytes).pollLast();
      temp.home = reused != null ? reused : fresh(temp.kind.bytes);
    }
    return temp.home;
  }

  /** The value keeps naming its slot, for the moves of edges that are not yet written. */
  void release(Temp temp) {
    if (temp.home != null && !temp.isFixed && !temp.isReleased) {
      temp.isReleased = true;
      freeOf(temp.kind.bytes).addLast(temp.home);
    }
  }

  private Deque<Memory> freeOf(int bytes) {
    return free.computeIfAbsent(bytes, _ -> new ArrayDeque<>());
  }
}
