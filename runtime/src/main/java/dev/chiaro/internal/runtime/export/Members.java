package dev.chiaro.internal.runtime.export;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.group.Roots;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lists what a group and its host exchange. The list does not depend on the optimiser. */
final class Members {
  private final IrModule module;
  private final int lanes;
  private final List<Member> members = new ArrayList<>();

  private Members(IrModule module, int lanes) {
    this.module = module;
    this.lanes = lanes;
  }

  /** {@code lanes} is 0 for a scalar module. */
  static List<Member> of(GroupSpec group, IrModule module, int lanes) {
    Members list = new Members(module, lanes);
    list.globals();
    for (int layer = group.layers().size() - 1; layer >= 0; layer--) {
      list.parameters(group, layer);
    }
    return list.members;
  }

  /** Every group takes all globals, so that a renderer fills one struct for all its shaders. */
  private void globals() {
    Set<String> used = module.roots().stream().map(Root::name).collect(Collectors.toSet());
    for (GlobalRoots global : GlobalRoots.values()) {
      String name = global.oslName();
      if (global != GlobalRoots.CI) {
        global(global, name, Space.INPUT, global::input);
      }
      if (global.hasDerivatives()) {
        global(global, "d" + name + "dx", Space.INPUT, global::inputDx);
        global(global, "d" + name + "dy", Space.INPUT, global::inputDy);
      }
      if (used.contains(global.output(0))) {
        global(global, name, Space.OUTPUT, global::output);
      }
    }
  }

  private void global(GlobalRoots global, String name, Space space, IntFunction<String> rootName) {
    Type cell = cell(OslType.of(global.type()), space);
    List<Root> roots =
        IntStream.range(0, global.type().components())
            .mapToObj(component -> module.root(rootName.apply(component), space, cell))
            .toList();
    members.add(new Member(ByteString.of(name), roots, Values.NONE));
  }

  private void parameters(GroupSpec group, int index) {
    Layer layer = group.layer(index);
    for (int symbol = 0; symbol < layer.master().symbols().size(); symbol++) {
      OslType type = layer.paramType(symbol);
      if (!layer.master().symbol(symbol).kind().isParam() || type.componentCount() == 0) {
        continue;
      }
      String own = layer.master().symbol(symbol).name();
      ByteString name =
          index == group.layers().size() - 1
              ? ByteString.of(own)
              : ByteString.concat(layer.name(), ".", own);
      if (layer.isInteractive(symbol) && type.base() != BaseType.CLOSURE) {
        Root root = array(Roots.interactive(index, symbol), Space.UNIFORM, type);
        members.add(new Member(name, List.of(root), layer.interactiveValues(symbol)));
      }
      if (layer.outputs().contains(symbol)) {
        Root root = array(Roots.output(index, symbol), Space.OUTPUT, type);
        members.add(new Member(name, List.of(root), Values.NONE));
      }
    }
  }

  private Root array(String name, Space space, OslType type) {
    return module.root(name, space, new Type.Array(cell(type, space), type.componentCount()));
  }

  private Type cell(OslType type, Space space) {
    Scalar scalar = ScalarOps.typeOf(type);
    return lanes == 0 || space == Space.UNIFORM ? scalar : new Type.Wide(scalar, lanes);
  }
}
