package dev.chiaro.internal.runtime;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Root;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** What running a module takes of a thread's memory and stack. */
public final class Footprint {
  private static final int MAX_SCRATCH_CELLS = 1 << 22;

  /** Each of these has a column of a whole batch, on any back end. */
  private static final int MAX_SHARED_CELLS = 1 << 18;

  // Generous sizes of interpreted frames: a generated method's, and the wide driver's for a region.
  private static final int CALL_BYTES = 2048;
  private static final int REGION_BYTES = 256;

  /** The share of an ordinary thread's stack, which is 1 MiB, that shading may take. */
  private static final int SHALLOW_BYTES = 256 << 10;

  private Footprint() {}

  /** Refuses a module whose arrays would take too much memory. */
  static void check(IrModule module) {
    long scratch = 0;
    long shared = 0;
    for (Root root : module.roots()) {
      scratch += root.space().isScratch() ? root.layout().cells() : 0;
      shared += root.space().isInterface() ? root.layout().cells() : 0;
    }
    check("variables", scratch, MAX_SCRATCH_CELLS);
    check("outputs and interactive parameters", shared, MAX_SHARED_CELLS);
  }

  private static void check(String what, long cells, int limit) {
    if (cells > limit) {
      throw new DiagnosticException(
          "the group's " + what + " hold " + cells + " values, more than the limit of " + limit);
    }
  }

  /** Whether the module's calls and branches nest too deeply for an ordinary thread. */
  public static boolean needsDeepStack(IrModule module) {
    Map<String, Long> stacks = new HashMap<>();
    for (Function function : module.calleesFirst()) {
      stacks.put(function.name(), CALL_BYTES + stack(function.body(), stacks));
    }
    return stacks.values().stream().anyMatch(bytes -> bytes > SHALLOW_BYTES);
  }

  private static long stack(Region region, Map<String, Long> callees) {
    long deepest = 0;
    for (Instruction instruction : region.instructions()) {
      if (instruction instanceof Instruction.Call call) {
        deepest = Math.max(deepest, Objects.requireNonNull(callees.get(call.callee())));
      } else if (instruction instanceof Instruction.Construct construct) {
        for (Region inner : construct.regions()) {
          deepest = Math.max(deepest, stack(inner, callees));
        }
      }
    }
    return REGION_BYTES + deepest;
  }
}
