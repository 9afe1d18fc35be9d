package dev.chiaro.internal.capi.plan;

import dev.chiaro.Lobe;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.capi.Structs;
import dev.chiaro.internal.capi.boundary.Data;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.group.Roots;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.closure.FlatLobe;
import dev.chiaro.internal.x86.select.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** A program's outputs: those that the host asked for, and then each lobe's weight and fields. */
public final class OutputPlanner {
  private final Workspace layout;
  private final Map<String, Root> roots = new HashMap<>();
  private final List<Data.Type> types = new ArrayList<>();
  private final List<ProgramPlan.Columns> columns = new ArrayList<>();
  private final List<Structs.Lobe> lobes = new ArrayList<>();

  public OutputPlanner(ShaderGroup group, Workspace layout, List<Structs.Output> asked) {
    this.layout = layout;
    layout.hostRoots.forEach(root -> roots.put(root.name(), root));
    CompiledGroup compiled = Internals.get().compiled(group);
    for (Structs.Output output : asked) {
      addParameter(compiled.spec().layer(output.layer()), output);
    }
    for (Lobe lobe : group.lobes().orElse(List.of())) {
      addLobe(lobe, Objects.requireNonNull(compiled.lobes()).get(lobe.index()));
    }
  }

  private void addParameter(Layer layer, Structs.Output output) {
    int symbol = layer.master().indexOf(output.name());
    Data.Type type = Data.Type.of(layer.paramType(symbol));
    String root = Roots.output(output.layer(), symbol);
    List<Integer> cells = new ArrayList<>();
    for (String name :
        output.hasDerivatives() && type.osl().base().isFloatBased()
            ? List.of(root, Roots.dx(root), Roots.dy(root))
            : List.of(root)) {
      for (int cell = 0; cell < type.osl().componentCount(); cell++) {
        cells.add(column(name, cell));
      }
    }
    add(type, cells);
  }

  private void addLobe(Lobe lobe, FlatLobe flat) {
    lobes.add(
        new Structs.Lobe(
            lobe.type().id(),
            flat.parent(),
            lobe.parentParameter(),
            lobe.parentElement(),
            types.size()));
    add(
        new Data.Type(Data.Base.COLOR, 0),
        IntStream.range(0, 3).mapToObj(channel -> column(flat.weight(channel), 0)).toList());
    for (int field = 0; field < lobe.type().parameterCount(); field++) {
      Data.Type type = Data.Type.parse(lobe.type().parameterType(field).toString());
      List<Integer> cells = new ArrayList<>();
      for (int i = 0; type.base() != Data.Base.CLOSURE && i < type.osl().componentCount(); i++) {
        cells.add(column(flat.parameter(flat.layout().cell(field, i)), 0));
      }
      add(type, cells);
    }
  }

  private void add(Data.Type type, List<Integer> cells) {
    types.add(type);
    columns.add(new ProgramPlan.Columns(ProgramPlan.Content.of(type), cells));
  }

  private int column(String name, int cell) {
    Root root = roots.get(name);
    return root == null ? ProgramPlan.ABSENT : layout.offset(root) + cell * layout.cellBytes(root);
  }

  public List<Data.Type> types() {
    return types;
  }

  public List<ProgramPlan.Columns> columns() {
    return columns;
  }

  public List<Structs.Lobe> lobes() {
    return lobes;
  }
}
