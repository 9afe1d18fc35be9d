package dev.chiaro.internal.x86.allocate;

import dev.chiaro.internal.x86.encode.Assembler;
import java.util.List;

/** Joins the blocks of a function, with the shortest jumps that are sure to reach. */
final class BlockJoiner {
  private BlockJoiner() {}

  /** A block that does not end with a sure jump goes on with the one after it. */
  static void write(List<Block> blocks, Assembler buffer, Assembler program) {
    int longest = 0;
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      if (i + 1 < blocks.size() && blocks.get(i + 1).equals(block.next)) {
        block.next = null;
      }
      block.start = longest;
      longest += length(block);
    }
    for (Block block : blocks) {
      if (block.next != null) {
        int jump = block.start + block.to - block.from;
        block.hasShortJump = Math.abs(block.next.start - jump) <= Byte.MAX_VALUE - 2;
      }
    }
    int start = program.size();
    for (Block block : blocks) {
      block.start = start;
      start += length(block);
    }
    for (Block block : blocks) {
      program.append(buffer, block.from, block.to);
      if (block.next != null) {
        program.jump(block.condition, block.next.start, block.hasShortJump);
      } else if (block.calls) {
        program.call(block.address);
      } else if (block.address >= 0) {
        program.jump(block.condition, block.address, false);
      }
    }
  }

  private static int length(Block block) {
    boolean leaves = block.next != null || block.address >= 0;
    return block.to
        - block.from
        + (leaves ? Assembler.jumpBytes(block.condition, block.hasShortJump) : 0);
  }
}
