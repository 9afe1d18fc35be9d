package dev.chiaro.internal.x86.allocate;

import dev.chiaro.internal.x86.encode.Condition;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of instructions, and the jump or call that ends it. The moves of an edge are known only
 * once its target has been reached, so blocks are written in any order and {@link BlockJoiner}
 * joins them.
 */
final class Block {
  /** Its bytes in the function's buffer. */
  int from;

  int to;

  /** It ends by going to {@code next}, or to or through code at {@code address}, or by neither. */
  @Nullable Block next;

  int address = -1;
  boolean calls;
  @Nullable Condition condition;

  /** Where it lies in the program. */
  int start;

  boolean hasShortJump;
}
