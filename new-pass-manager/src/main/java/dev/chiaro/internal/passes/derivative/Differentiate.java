package dev.chiaro.internal.passes.derivative;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import dev.chiaro.internal.passes.transform.LowerStructArguments;
import java.util.HashSet;
import java.util.Set;

/**
 * Resolves the derivative markers. Values between a {@code dual} and a {@code dx} or {@code dy} get
 * two more values, their roots two shadow roots, and the functions that they pass through a variant
 * with more parameters and results. Everything else is left as it is.
 */
public final class Differentiate implements Pass.OfModule {
  @Override
  public boolean isRequired() {
    return true;
  }

  @Override
  public void run(PassContext context) {
    IrModule module = context.module();
    Set<String> marked = new HashSet<>();
    boolean asked = false;
    for (Function function : module.functions()) {
      for (Instruction.Compute compute : function.body().all(Instruction.Compute.class)) {
        if (compute.primitive().isDerivativeMarker()) {
          if (compute.result().type() != Type.Scalar.FLOAT) {
            throw new IrException(
                "'" + function.name() + "' is wide: differentiate before widening");
          }
          marked.add(function.name());
          asked |= compute.primitive() == Primitive.DX || compute.primitive() == Primitive.DY;
        }
      }
    }
    if (asked) {
      new LowerStructArguments().run(context);
      new Variants(context).replaceAll();
      return;
    }
    for (Function function : module.functions()) {
      if (marked.contains(function.name())) {
        module.put(withoutMarkers(function, context));
      }
    }
  }

  private static Function withoutMarkers(Function function, PassContext context) {
    return new Rewriter(function, context.newBuilder()) {
      @Override
      protected void instruction(Instruction instruction) {
        if (instruction instanceof Instruction.Compute compute
            && compute.primitive().isDerivativeMarker()) {
          bind(compute.result(), map(compute.operands().getFirst()));
        } else {
          super.instruction(instruction);
        }
      }
    }.rewrite();
  }
}
