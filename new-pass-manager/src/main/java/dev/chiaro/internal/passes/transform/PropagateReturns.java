package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.passes.analysis.CallSites;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where a function always returns one constant or one parameter, gives its callers that value. */
public final class PropagateReturns implements Pass.OfModule {
  @Override
  public void run(PassContext context) {
    IrModule module = context.module();
    CallSites sites = context.get(CallSites.ANALYSIS);
    Map<String, Map<Integer, IrValue>> returned = new HashMap<>();
    Set<String> callers = new HashSet<>();
    for (Function original : module.calleesFirst()) {
      Function function =
          callers.contains(original.name()) ? useIn(original, returned, context) : original;
      module.put(function);
      Map<Integer, IrValue> known = knownResults(function);
      if (!known.isEmpty()) {
        returned.put(function.name(), known);
        callers.addAll(sites.callersOf(List.of(function.name())));
      }
    }
  }

  private static Map<Integer, IrValue> knownResults(Function function) {
    Map<Integer, IrValue> known = new HashMap<>();
    List<List<IrValue>> returns = new ArrayList<>();
    if (!function.results().isEmpty()) {
      function
          .body()
          .forEachJump(
              jump -> {
                if (jump.target().equals(function.label())) {
                  returns.add(jump.values());
                }
              });
    }
    for (int i = 0; !returns.isEmpty() && i < function.results().size(); i++) {
      int index = i;
      IrValue first = returns.getFirst().get(index);
      if ((first instanceof Constant || parameterIndex(function, first) >= 0)
          && returns.stream().allMatch(values -> values.get(index).equals(first))) {
        known.put(index, first);
      }
    }
    return known;
  }

  private static int parameterIndex(Function function, IrValue value) {
    return value instanceof Register register
        ? function.parameters().indexOf(new Function.Parameter(register, null))
        : -1;
  }

  private static Function useIn(
      Function caller, Map<String, Map<Integer, IrValue>> returned, PassContext context) {
    return new Rewriter(caller, context.newBuilder()) {
      @Override
      protected void instruction(Instruction instruction) {
        super.instruction(instruction);
        if (instruction instanceof Instruction.Call call) {
          Function callee = out.module().function(call.callee());
          returned
              .getOrDefault(call.callee(), Map.of())
              .forEach(
                  (index, value) ->
                      bind(
                          call.results().get(index),
                          value instanceof Constant
                              ? value
                              : map(call.operands().get(parameterIndex(callee, value)))));
        }
      }
    }.rewrite();
  }
}
