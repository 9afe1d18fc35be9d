package dev.chiaro.internal.runtime.kernel;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.Rewriter;
import java.util.function.UnaryOperator;

/** Replaces the roots of a module by others of the same layout. */
final class RootMapping {
  private RootMapping() {}

  static void apply(IrModule module, UnaryOperator<Root> mapping) {
    for (Function function : module.calleesFirst()) {
      module.put(
          new Rewriter(function, new LlvmUtil(module)) {
            @Override
            protected IrValue map(IrValue value) {
              return value instanceof Root root && root.space() != Space.CONSTANT
                  ? mapping.apply(root)
                  : super.map(value);
            }
          }.rewrite());
    }
  }
}
