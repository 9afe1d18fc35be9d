package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;

/** Copies a function, which folds constants, identities, constant branches and needless merges. */
public final class Simplify implements Pass.OfFunction {
  @Override
  public Function run(Function function, PassContext context) {
    return new Rewriter(function, context.newBuilder()).rewrite();
  }
}
