package dev.chiaro.internal.x86.allocate;

import dev.chiaro.internal.x86.encode.Registers;

/** Decides what the registers hold at a label, and writes the moves that take each edge there. */
final class Merges {
  /** Parameters leave this many registers of a kind to the code that follows. */
  private static final int SPARE_REGISTERS = 3;

  private final FrameSlots frame;
  private final ParallelMoves moves;

  Merges(FrameSlots frame, ParallelMoves moves) {
    this.frame = frame;
    this.moves = moves;
  }

  /**
   * Follows the edge that has most in registers. So a path that calls something, which is slow in
   * any case, does the reloading, and one that skips the call does no spilling.
   */
  Assignment choose(MachineStep.Label label) {
    Edge best = label.edges.getFirst();
    int most = -1;
    for (Edge edge : label.edges) {
      int held = Long.bitCount(kept(edge.before(), label));
      if (held >= most) {
        best = edge;
        most = held;
      }
    }
    Assignment chosen = new Assignment();
    for (long left = kept(best.before(), label); left != 0; left &= left - 1) {
      int register = Long.numberOfTrailingZeros(left);
      Temp temp = best.before().holder(register);
      boolean isDirty = false;
      boolean isEverywhere = true;
      for (Edge edge : label.edges) {
        int there = edge.before().registerOf(temp);
        isDirty |= there != Registers.NONE && edge.before().isDirty(there);
        isEverywhere &= there == register;
      }
      if (isEverywhere || !temp.isFixed) {
        chosen.put(register, temp, isDirty);
      }
    }
    placeParameters(label, best, chosen);
    return chosen;
  }

  private static long kept(Assignment assignment, MachineStep.Label label) {
    long kept = 0;
    for (long left = assignment.taken; left != 0; left &= left - 1) {
      int register = Long.numberOfTrailingZeros(left);
      kept |= isLive(assignment.holder(register), label) ? 1L << register : 0;
    }
    return kept;
  }

  private static boolean isLive(Temp temp, MachineStep.Label label) {
    return temp.definedAt < label.position && temp.lastUse > label.position;
  }

  /** A parameter takes its argument's register if it can, and else a free one, or its home. */
  private void placeParameters(MachineStep.Label label, Edge edge, Assignment chosen) {
    Temp[] parameters = label.results;
    int[] sources = new int[parameters.length];
    for (int i = 0; i < parameters.length; i++) {
      sources[i] = edge.before().registerOf(edge.jump().sources[i]);
      if (sources[i] != Registers.NONE && chosen.holders[sources[i]] == null) {
        chosen.put(sources[i], parameters[i], true);
      }
    }
    for (int i = 0; i < parameters.length; i++) {
      Temp parameter = parameters[i];
      if (chosen.registerOf(parameter) != Registers.NONE) {
        continue;
      }
      long free = parameter.kind.registers() & ~chosen.taken;
      if (label.startsLoop && free == 0) {
        free = Long.highestOneBit(parameter.kind.registers() & ~chosen.dirty);
      }
      boolean isCrowded =
          Long.bitCount(parameter.kind.registers() & ~chosen.dirty) <= SPARE_REGISTERS;
      if (free != 0 && !isCrowded) {
        chosen.put(parameter.kind.best(free), parameter, true);
      } else {
        frame.homeOf(parameter);
      }
    }
  }

  void writeMoves(Edge edge, MachineStep.Label label, Assignment after) {
    Assignment before = edge.before();
    for (long left = before.dirty; left != 0; left &= left - 1) {
      int register = Long.numberOfTrailingZeros(left);
      Temp temp = before.holder(register);
      int there = after.registerOf(temp);
      if (isLive(temp, label) && (there == Registers.NONE || !after.isDirty(there))) {
        moves.toSlot(temp, register, frame.homeOf(temp));
      }
    }
    for (long left = after.taken; left != 0; left &= left - 1) {
      int register = Long.numberOfTrailingZeros(left);
      Temp temp = after.holder(register);
      if (temp.definedAt != label.position) {
        moves.toRegister(temp, before.registerOf(temp), register);
      }
    }
    for (int i = 0; i < label.results.length; i++) {
      Temp parameter = label.results[i];
      Temp argument = edge.jump().sources[i];
      int register = after.registerOf(parameter);
      if (register != Registers.NONE) {
        moves.toRegister(argument, before.registerOf(argument), register);
      } else {
        moves.toSlot(argument, before.registerOf(argument), frame.homeOf(parameter));
      }
    }
    moves.write(before.taken | after.taken);
  }
}
