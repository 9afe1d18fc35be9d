package dev.chiaro.internal.optix.emulator;

import java.util.ArrayList;
import java.util.List;

/**
 * A decoded function or kernel. Its registers, parameters and literals are slots of one frame,
 * which is enough as nothing recurses. A parameter has a slot for each 4 bytes.
 */
final class PtxRoutine {
  /** A parameter, a result, or a register that stands for one. */
  record Slots(int first, int count) {}

  enum Action {
    COMPUTE,
    BRANCH,
    CALL,
    RETURN,
    TRAP
  }

  /** An instruction that jumps, or a stretch of others. */
  static final class Statement {
    final Action action;

    /** The slot of the predicate that guards it, or -1, and the value that lets it run. */
    int guard = -1;

    long runsIf;
    final Stretch stretch = new Stretch();

    /** The statement that a branch goes to, or the slot with the address of a callee. */
    int where;

    /** A label, or a callee. A call without one goes to an address. */
    String target = "";

    List<Slots> arguments = List.of();
    List<Slots> results = List.of();

    Statement(Action action) {
      this.action = action;
    }
  }

  final List<Slots> parameters = new ArrayList<>();
  final List<Slots> results = new ArrayList<>();

  int localBytes;

  /** The addresses of its variables in the local space. */
  final List<Long> locals = new ArrayList<>();

  Statement[] code = {};
  long[] frame = {};
}
