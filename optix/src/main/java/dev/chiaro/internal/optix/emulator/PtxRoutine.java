package dev.chiaro.internal.optix.emulator;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A decoded function or kernel. Its registers, parameters and literals are slots of one frame,
 * which is enough as nothing recurses. A parameter has a slot for each 4 bytes.
 */
final class PtxRoutine {
  /** A parameter, a result, or a register that stands for one. */
  record Slots(int first, int count) {}

  enum Action {
    COMPUTE,
    LOAD,
    STORE,
    ATOMIC,
    TO_GENERIC,
    BRANCH,
    CALL,
    RETURN,
    TRAP
  }

  /** One instruction. Its operands are slots, the one that it writes first. */
  static final class Statement {
    final Action action;

    /** The slot of the predicate that guards it, or -1, and the value that lets it run. */
    int guard = -1;

    long runsIf;
    int result;
    int a;
    int b;
    int c;

    PtxArithmetic.Operation operation = (value, _, _) -> value;

    /** An access is at the address in {@code a} plus this. A branch goes to this statement. */
    int offset;

    int bytes;

    /** Null for a generic address. */
    DeviceMemory.@Nullable StateSpace space;

    /** A label, or a callee. A call without one goes to the address in {@code a}. */
    String target = "";

    List<Slots> arguments = List.of();
    List<Slots> results = List.of();

    Statement(Action action) {
      this.action = action;
    }
  }

  final List<Slots> parameters = new ArrayList<>();
  final List<Slots> results = new ArrayList<>();

  /** The addresses of its variables in the local space. */
  final List<Long> locals = new ArrayList<>();

  Statement[] code = {};
  long[] frame = {};
}
