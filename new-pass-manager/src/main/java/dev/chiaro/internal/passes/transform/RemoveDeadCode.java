package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;

/**
 * Removes instructions, merges, stores and whole constructs that nothing observable depends on. A
 * loop that could end is taken to end.
 */
public final class RemoveDeadCode implements Pass.OfFunction {
  @Override
  public Function run(Function function, PassContext context) {
    Liveness liveness = new Liveness(function, context);
    if (liveness.findsNothingDead()) {
      return function;
    }
    return new Rewriter(function, context.newBuilder()) {
      @Override
      protected void instruction(Instruction instruction) {
        if (liveness.isLive(instruction)) {
          super.instruction(instruction);
        }
      }

      @Override
      protected boolean keeps(Register merged) {
        return liveness.isLive(merged);
      }
    }.rewrite();
  }
}
