package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.passes.analysis.CallSites;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Removes the parameters that a function never uses and the results that no caller uses. The entry
 * function's parameters are the module's input roots, which exist only while something loads them.
 */
public final class RemoveDeadArguments implements Pass.OfModule {
  @Override
  public void run(PassContext context) {
    IrModule module = context.module();
    CallSites sites = context.get(CallSites.ANALYSIS);
    Map<String, BitSet> used = new HashMap<>();
    Map<String, Signature> changed = new HashMap<>();
    for (Function function : module.functions()) {
      used.put(function.name(), usedRegisters(function));
    }
    for (Function function : module.functions()) {
      Signature signature = new Signature(new BitSet(), new BitSet());
      BitSet own = Objects.requireNonNull(used.get(function.name()));
      for (int i = 0; i < function.parameters().size(); i++) {
        signature.parameters.set(i, own.get(function.parameters().get(i).register().id()));
      }
      for (CallSites.Site site : sites.of(function)) {
        BitSet theirs = Objects.requireNonNull(used.get(site.caller().name()));
        for (int i = 0; i < function.results().size(); i++) {
          signature.results.set(
              i, signature.results.get(i) || theirs.get(site.call().results().get(i).id()));
        }
      }
      int dropped =
          function.parameters().size()
              + function.results().size()
              - signature.parameters.cardinality()
              - signature.results.cardinality();
      if (dropped > 0 && !sites.of(function).isEmpty()) {
        changed.put(function.name(), signature);
      }
    }
    Set<String> callers = sites.callersOf(changed.keySet());
    for (Function function : module.calleesFirst()) {
      if (changed.containsKey(function.name()) || callers.contains(function.name())) {
        module.put(new Trimming(function, context.newBuilder(), changed).trim());
      }
    }
  }

  /** The positions that stay. */
  private record Signature(BitSet parameters, BitSet results) {}

  private static BitSet usedRegisters(Function function) {
    BitSet used = new BitSet();
    Consumer<IrValue> use =
        value -> {
          if (value instanceof Register register) {
            used.set(register.id());
          }
        };
    function.body().forEachInstruction(instruction -> instruction.operands().forEach(use));
    function.body().forEachJump(jump -> jump.values().forEach(use));
    return used;
  }

  private static <T> List<T> only(BitSet positions, List<T> items) {
    return positions.stream().mapToObj(items::get).toList();
  }

  private static final class Trimming extends Rewriter {
    private final Map<String, Signature> changed;

    Trimming(Function function, LlvmUtil out, Map<String, Signature> changed) {
      super(function, out);
      this.changed = changed;
    }

    Function trim() {
      Signature own = changed.get(source.name());
      if (own == null) {
        return rewrite();
      }
      List<IrValue> arguments = new ArrayList<>();
      for (Function.Parameter parameter : source.parameters()) {
        // A dropped parameter is never looked up, so any value can hold its place.
        arguments.add(own.parameters.get(arguments.size()) ? copy(parameter) : Constant.FALSE);
      }
      out.opReturn(only(own.results, inline(arguments)));
      return out.finish(source.name(), source.kind(), only(own.results, source.results()));
    }

    @Override
    protected void instruction(Instruction instruction) {
      if (instruction instanceof Instruction.Call call && changed.containsKey(call.callee())) {
        Signature theirs = changed.get(call.callee());
        Function callee = out.module().function(call.callee());
        bind(
            only(theirs.results, call.results()),
            out.opCall(callee, map(only(theirs.parameters, call.operands()))));
      } else {
        super.instruction(instruction);
      }
    }
  }
}
