package dev.chiaro.internal.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Instructions that run in order. Their results are visible to the end of the region. */
public record Region(List<Instruction> instructions, Terminator end) {
  /** Visits every instruction at any depth in program order, a construct before its contents. */
  public void forEachInstruction(Consumer<Instruction> action) {
    // The loop has an index because passes mostly run before the JIT has optimised iterators away.
    for (int i = 0, count = instructions.size(); i < count; i++) {
      Instruction instruction = instructions.get(i);
      action.accept(instruction);
      if (instruction instanceof Instruction.Compute) {
        continue;
      }
      if (instruction instanceof Instruction.If branch) {
        branch.then().forEachInstruction(action);
        branch.otherwise().forEachInstruction(action);
      } else if (instruction instanceof Instruction.Enclosure enclosure) {
        enclosure.body().forEachInstruction(action);
      }
    }
  }

  /** The instructions of one kind at any depth, in the same order. */
  public <T extends Instruction> List<T> all(Class<T> kind) {
    List<T> found = new ArrayList<>();
    forEachInstruction(
        instruction -> {
          if (kind.isInstance(instruction)) {
            found.add(kind.cast(instruction));
          }
        });
    return found;
  }

  void collectNotable(List<Instruction> found) {
    for (int i = 0, count = instructions.size(); i < count; i++) {
      Instruction instruction = instructions.get(i);
      if (instruction instanceof Instruction.Compute) {
        continue;
      }
      found.add(instruction);
      if (instruction instanceof Instruction.If branch) {
        branch.then().collectNotable(found);
        branch.otherwise().collectNotable(found);
      } else if (instruction instanceof Instruction.Enclosure enclosure) {
        enclosure.body().collectNotable(found);
      }
    }
  }

  /** Visits every jump at any depth in program order. */
  public void forEachJump(Consumer<Terminator.Jump> action) {
    for (Instruction instruction : instructions) {
      if (instruction instanceof Instruction.Construct construct) {
        for (Region region : construct.regions()) {
          region.forEachJump(action);
        }
      }
    }
    if (end instanceof Terminator.Jump jump) {
      action.accept(jump);
    }
  }

  /** The number of instructions at any depth. */
  public int size() {
    int[] count = {0};
    forEachInstruction(_ -> count[0]++);
    return count[0];
  }
}
