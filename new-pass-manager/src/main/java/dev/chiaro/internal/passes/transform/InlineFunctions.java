package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.passes.analysis.CallSites;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Inlines small functions, while the module stays small. A shared body is compiled by the JIT only
 * once, so in a large group calls are the better choice.
 *
 * @param size the most instructions of a function to inline
 * @param growth the most instructions that the copies of one function may add
 */
public record InlineFunctions(int size, int growth) implements Pass.OfModule {
  /** No more than a call costs by itself. */
  private static final int TRIVIAL = 4;

  @Override
  public void run(PassContext context) {
    IrModule module = context.module();
    CallSites sites = context.get(CallSites.ANALYSIS);
    Set<String> inlined = new HashSet<>();
    Set<String> callers = new HashSet<>();
    for (Function original : module.calleesFirst()) {
      Function function = original;
      if (callers.contains(function.name())) {
        function = inlineInto(function, call -> inlined.contains(call.callee()), context);
        module.put(function);
      }
      if (function.kind() == Function.Kind.PLAIN && !function.takesPointers()) {
        int own = function.body().size();
        if (own <= TRIVIAL
            || (own <= size && (long) own * (sites.of(function).size() - 1) <= growth)) {
          inlined.add(function.name());
          callers.addAll(sites.callersOf(List.of(function.name())));
        }
      }
    }
    module.removeUnreached();
  }

  static Function inlineInto(
      Function caller, Predicate<Instruction.Call> chosen, PassContext context) {
    return new Rewriter(caller, context.newBuilder()) {
      @Override
      protected void instruction(Instruction instruction) {
        if (instruction instanceof Instruction.Call call && chosen.test(call)) {
          bind(
              call.results(),
              out.opInline(out.module().function(call.callee()), map(call.operands())));
        } else {
          super.instruction(instruction);
        }
      }
    }.rewrite();
  }
}
