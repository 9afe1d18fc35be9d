package dev.chiaro.internal.runtime.kernel;

import dev.chiaro.ClosureType;
import dev.chiaro.DataType;
import dev.chiaro.LayerParameter;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.TypedPointer;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.Roots;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.closure.FlatLobe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A group that a {@link DeviceKernel} calls, and the words of the thread's own block that take its
 * results.
 *
 * @param lobes for each of its lobes, where the weight goes, which the closure's arguments follow
 * @param outputs where renderer outputs go
 */
public record CalledGroup(
    ShaderGroup group, List<Integer> lobes, Map<LayerParameter, Integer> outputs) {
  /** The group's code, with its inputs and outputs in the block. */
  IrModule lower(BlockPlan plan, int[] constants) {
    CompiledGroup compiled = Internals.get().compiled(group);
    IrModule module = compiled.inlinedModule().copy();
    new BlockServices(compiled, module, plan, constants).lower();
    List<Root> interfaces = module.roots().stream().filter(CalledGroup::isByPoint).toList();
    RootMapping.apply(module, root -> isByPoint(root) ? scratch(module, root) : root);

    LlvmUtil out = new LlvmUtil(module);
    OwnBlock own = new OwnBlock(out);
    Map<String, Integer> inputs = inputs(plan);
    Map<String, TypedPointer> pointers = new HashMap<>();
    for (Root root : interfaces) {
      TypedPointer pointer = TypedPointer.to(scratch(module, root));
      pointers.put(root.name(), pointer);
      Integer word = inputs.get(root.name());
      for (int cell = 0; cell < root.layout().cells(); cell++) {
        Type.Scalar type = Type.scalarOf(root.layout().cell(cell));
        out.opStore(
            out.gepCell(pointer, cell), word == null ? Constant.zero(type) : own.get(word, type));
      }
    }
    if (module.externs().stream().anyMatch(extern -> extern.accessesBlock())) {
      own.put(plan.trace().found(), Constant.of(-1));
    }
    List<FlatLobe> flat = compiled.lobes();
    if (flat == null) {
      own.put(plan.nodes(), Constant.of(plan.nodes() + 2));
    }
    Function shading = module.entry();
    var _ = out.opInline(shading, List.of());
    Results results = new Results(own, pointers);
    if (flat == null) {
      own.put(plan.nodes() + 1, results.get(GlobalRoots.CI.output(0), 0, Type.Scalar.INT));
    } else {
      flat.forEach(lobe -> results.putLobe(lobe, lobes.get(lobe.index()), plan.flagged()));
    }
    outputs.forEach((output, word) -> results.putOutput(compiled.spec(), output, word));
    module.put(out.finish(shading.name(), Function.Kind.ENTRY, List.of()));
    return module;
  }

  private static boolean isByPoint(Root root) {
    return root.space() == Space.INPUT || root.space() == Space.OUTPUT;
  }

  private static Root scratch(IrModule module, Root root) {
    return module.root(root.name(), Space.GROUP, root.layout());
  }

  /** The word of each input root. */
  private static Map<String, Integer> inputs(BlockPlan plan) {
    Map<String, Integer> inputs = new HashMap<>(Map.of(Roots.RAY_TYPES, plan.rayTypes()));
    plan.globals()
        .forEach(
            (global, words) -> {
              GlobalRoots roots = GlobalRoots.valueOf(global.name());
              for (int i = 0; i < global.type().components(); i++) {
                inputs.put(roots.input(i), words.value() + i);
                if (words.dx() >= 0) {
                  inputs.put(roots.inputDx(i), words.dx() + i);
                  inputs.put(roots.inputDy(i), words.dy() + i);
                }
              }
            });
    return inputs;
  }

  /** Copies what the group has left in its roots to the block. A root that it lacks is zero. */
  private record Results(OwnBlock own, Map<String, TypedPointer> pointers) {
    IrValue get(String root, int cell, Type.Scalar type) {
      TypedPointer pointer = pointers.get(root);
      return pointer == null
          ? Constant.zero(type)
          : own.out().opLoad(own.out().gepCell(pointer, cell));
    }

    void putLobe(FlatLobe lobe, int word, String flagged) {
      List<IrValue> weight =
          IntStream.range(0, 3).mapToObj(i -> get(lobe.weight(i), 0, Type.Scalar.FLOAT)).toList();
      ClosureType type = lobe.layout().type;
      List<IrValue> cells = new ArrayList<>();
      for (int parameter = 0; parameter < type.parameterCount(); parameter++) {
        DataType held = type.parameterType(parameter);
        Type.Scalar scalar =
            held.holdsFloats()
                ? Type.Scalar.FLOAT
                : held.holdsStrings() ? Type.Scalar.STRING : Type.Scalar.INT;
        for (int i = 0; i < held.components(); i++) {
          cells.add(get(lobe.parameter(cells.size()), 0, scalar));
        }
      }
      own.put(Constant.of(word), ScalarOps.join(weight, own.arguments(cells, flagged)));
    }

    void putOutput(GroupSpec spec, LayerParameter output, int word) {
      int layer = output.layerIndex();
      String root =
          Roots.output(layer, spec.layer(layer).master().indexOf(output.parameter().name()));
      for (int cell = 0; cell < output.type().components(); cell++) {
        own.put(word + cell, get(root, cell, Type.Scalar.FLOAT));
      }
    }
  }
}
