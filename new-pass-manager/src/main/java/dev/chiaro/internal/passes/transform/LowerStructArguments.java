package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.ir.build.TypedPointer;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Replaces {@code sret} parameters by results and {@code byval} ones by scalar parameters, one for
 * each cell. The layouts come from the attributes, so it is the same in both pointer modes.
 */
public final class LowerStructArguments implements Pass.OfModule {
  @Override
  public boolean isRequired() {
    return true;
  }

  @Override
  public void run(PassContext context) {
    IrModule module = context.module();
    Map<String, Function> originals = new HashMap<>();
    for (Function function : module.functions()) {
      if (function.takesPointers()) {
        originals.put(function.name(), function);
      }
    }
    if (!originals.isEmpty()) {
      for (Function function : module.calleesFirst()) {
        module.put(new Lowering(function, context.newBuilder(), originals).lower());
      }
    }
  }

  private static final class Lowering extends Rewriter {
    private final Map<String, Function> originals;

    Lowering(Function function, LlvmUtil out, Map<String, Function> originals) {
      super(function, out);
      this.originals = originals;
    }

    Function lower() {
      List<IrValue> arguments = new ArrayList<>();
      List<TypedPointer> returned = new ArrayList<>();
      for (Function.Parameter parameter : source.parameters()) {
        Function.Attribute attribute = parameter.attribute();
        if (attribute == null) {
          arguments.add(out.parameter(parameter.register().type()));
          continue;
        }
        String name = source.name() + "$" + attribute.passing() + arguments.size();
        TypedPointer copy =
            TypedPointer.to(out.module().root(name, Space.LOCAL, attribute.layout()));
        arguments.add(copy.pointer());
        if (attribute.passing() == Function.Passing.SRET) {
          returned.add(copy);
        } else {
          cells(copy).forEach(cell -> out.opStore(cell, out.parameter(cell.element())));
        }
      }
      List<IrValue> results = new ArrayList<>(inline(arguments));
      returned.forEach(struct -> cells(struct).forEach(cell -> results.add(out.opLoad(cell))));
      out.opReturn(results);
      return out.finish(source.name(), source.kind(), types(results));
    }

    @Override
    protected void instruction(Instruction instruction) {
      if (!(instruction instanceof Instruction.Call call && originals.containsKey(call.callee()))) {
        super.instruction(instruction);
        return;
      }
      Function callee = originals.get(call.callee());
      List<IrValue> arguments = new ArrayList<>();
      List<TypedPointer> destinations = new ArrayList<>();
      for (int i = 0; i < call.operands().size(); i++) {
        IrValue argument = map(call.operands().get(i));
        Function.Attribute attribute = callee.parameters().get(i).attribute();
        if (attribute == null) {
          arguments.add(argument);
        } else if (attribute.passing() == Function.Passing.SRET) {
          destinations.addAll(cells(new TypedPointer(argument, attribute.layout())));
        } else {
          cells(new TypedPointer(argument, attribute.layout()))
              .forEach(cell -> arguments.add(out.opLoad(cell)));
        }
      }
      List<IrValue> results = out.opCall(out.module().function(call.callee()), arguments);
      bind(call.results(), results);
      for (int i = 0; i < destinations.size(); i++) {
        out.opStore(destinations.get(i), results.get(call.results().size() + i));
      }
    }

    private List<TypedPointer> cells(TypedPointer whole) {
      return IntStream.range(0, whole.element().cells())
          .mapToObj(cell -> out.gepCell(whole, cell))
          .toList();
    }
  }
}
