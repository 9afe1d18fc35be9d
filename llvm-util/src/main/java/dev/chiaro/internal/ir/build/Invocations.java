package dev.chiaro.internal.ir.build;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Finds and replaces the calls of externals in a module. */
public final class Invocations {
  /** Builds what stands in for one call. */
  @FunctionalInterface
  public interface Replacement {
    /** Gives the results. {@code arguments} are the call's, as values of the new function. */
    List<IrValue> build(LlvmUtil out, Instruction.Invoke call, List<IrValue> arguments);
  }

  private Invocations() {}

  /** Those of callees come first. */
  public static List<Instruction.Invoke> in(IrModule module) {
    List<Instruction.Invoke> calls = new ArrayList<>();
    for (Function function : module.calleesFirst()) {
      calls.addAll(function.all(Instruction.Invoke.class));
    }
    return calls;
  }

  /**
   * Replaces the chosen calls, and says whether there were any. Functions that a replacement adds
   * are left as they are.
   */
  public static boolean replace(
      IrModule module, Predicate<Instruction.Invoke> chosen, Replacement replacement) {
    boolean changed = false;
    for (Function function : module.calleesFirst()) {
      Set<Instruction> targets = Collections.newSetFromMap(new IdentityHashMap<>());
      for (Instruction.Invoke call : function.all(Instruction.Invoke.class)) {
        if (chosen.test(call)) {
          targets.add(call);
        }
      }
      if (targets.isEmpty()) {
        continue;
      }
      changed = true;
      Rewriter rewriter =
          new Rewriter(function, new LlvmUtil(module)) {
            @Override
            protected void instruction(Instruction instruction) {
              if (instruction instanceof Instruction.Invoke call && targets.contains(call)) {
                bind(call.results(), replacement.build(out, call, map(call.arguments())));
              } else {
                super.instruction(instruction);
              }
            }
          };
      module.put(rewriter.rewrite());
    }
    return changed;
  }
}
