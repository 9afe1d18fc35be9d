package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Value;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.Rewriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Finds and replaces the calls of services in a module. */
final class Calls {
  /** Builds what stands in for one call. */
  @FunctionalInterface
  interface Replacement {
    /** Gives the results. {@code arguments} are the call's, as values of the new function. */
    List<Value> build(LlvmUtil out, Instruction.Invoke call, List<Value> arguments);
  }

  private Calls() {}

  static List<Instruction.Invoke> in(IrModule module) {
    return module.calleesFirst().stream().flatMap(function -> in(function).stream()).toList();
  }

  private static List<Instruction.Invoke> in(Function function) {
    List<Instruction.Invoke> calls = new ArrayList<>();
    function
        .body()
        .forEachInstruction(
            instruction -> {
              if (instruction instanceof Instruction.Invoke call
                  && Intrinsic.of(call.extern()) == null) {
                calls.add(call);
              }
            });
    return calls;
  }

  /** Replaces the chosen calls, and says whether there were any. */
  static boolean replace(
      IrModule module, Predicate<Instruction.Invoke> chosen, Replacement replacement) {
    boolean changed = false;
    for (Function function : module.calleesFirst()) {
      Set<Instruction> targets = Collections.newSetFromMap(new IdentityHashMap<>());
      in(function).stream().filter(chosen).forEach(targets::add);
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
