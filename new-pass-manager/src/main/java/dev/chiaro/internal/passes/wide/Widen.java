package dev.chiaro.internal.passes.wide;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Rewrites a module to shade a batch of points at once. Its entry then takes the mask of the lanes
 * in use. Each function that is called with varying arguments gets a wide variant, whose first
 * parameter is a mask and whose results are wide. Every branch that remains is uniform.
 *
 * @param lanes the width of a batch
 * @param inRegisters whether wide values are merged as results and parameters of constructs, and
 *     {@code if} skips idle code. Otherwise they go through local memory, and {@code where} does.
 */
public record Widen(int lanes, boolean inRegisters) implements Pass.OfModule {
  @Override
  public boolean isRequired() {
    return true;
  }

  @Override
  public void run(PassContext context) {
    IrModule module = context.module();
    for (Function function : module.functions()) {
      if (function.kind() == Function.Kind.ONCE || function.takesPointers()) {
        throw new IrException(
            "'" + function.name() + "' needs lower-once and lower-sret before widen");
      }
      requireScalar(function);
    }
    Function entry =
        new MaskedFunction(
                new Variant(module.entry(), new BitSet()), context, new Variants(context, this))
            .build();
    module.put(entry);
    module.removeUnreached();
  }

  private static void requireScalar(Function function) {
    Consumer<IrValue> check =
        value -> {
          if (value.type() instanceof Type.Wide || value.type() instanceof Type.Mask) {
            throw new IrException("'" + function.name() + "' is wide already");
          }
        };
    function.parameters().forEach(parameter -> check.accept(parameter.register()));
    function.body().forEachInstruction(instruction -> instruction.results().forEach(check));
  }

  /** A function's wide form, for calls in which the parameters at these positions are uniform. */
  record Variant(Function function, BitSet uniformParameters) {
    String name() {
      return function.kind() == Function.Kind.ENTRY ? function.name() : function.name() + suffix();
    }

    String suffix() {
      StringBuilder suffix = new StringBuilder("$wide");
      uniformParameters.stream().forEach(position -> suffix.append('_').append(position));
      return suffix.toString();
    }
  }

  /** The wide forms of functions, roots and types, made on demand. */
  static final class Variants {
    private final PassContext context;
    final int lanes;
    final boolean inRegisters;
    private final Map<String, Boolean> coherence = new HashMap<>();

    private Variants(PassContext context, Widen options) {
      this.context = context;
      lanes = options.lanes;
      inRegisters = options.inRegisters;
    }

    boolean paysToTest(Function callee) {
      return coherence.computeIfAbsent(callee.name(), _ -> Coherence.pays(callee));
    }

    Function of(Variant variant) {
      if (!context.module().has(variant.name())) {
        context.module().put(new MaskedFunction(variant, context, this).build());
      }
      return context.module().function(variant.name());
    }

    /** A local root is renamed, as the function's other forms use it too. */
    Root of(Root root, Variant user) {
      String name = root.space() == Space.LOCAL ? root.name() + user.suffix() : root.name();
      return context.module().root(name, root.space(), of(root.layout()));
    }

    Type of(Type type) {
      if (type instanceof Type.Scalar scalar) {
        return new Type.Wide(scalar, lanes);
      }
      if (type instanceof Type.Array array) {
        return new Type.Array(of(array.element()), array.length());
      }
      return new Type.Struct(((Type.Struct) type).fields().stream().map(this::of).toList());
    }
  }
}
