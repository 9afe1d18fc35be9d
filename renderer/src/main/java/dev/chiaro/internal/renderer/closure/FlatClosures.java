package dev.chiaro.internal.renderer.closure;

import dev.chiaro.Lobe;
import dev.chiaro.PointArray;
import dev.chiaro.ShadingContext;
import dev.chiaro.internal.renderer.kernel.ClosureKind;
import dev.chiaro.internal.renderer.kernel.Workbench;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The closure of a group that lists its lobes. The group writes them straight into the columns. */
final class FlatClosures implements ClosureColumns {
  final LobeProgram program;
  private final List<Lobe> lobes;
  final List<ClosureNode> nodes = new ArrayList<>();

  /** For each {@code microfacet}, the names of its distribution. */
  private final Map<ClosureNode, String[]> distributions = new HashMap<>();

  FlatClosures(List<Lobe> lobes) {
    this.lobes = lobes;
    List<ClosureNode> tops = new ArrayList<>();
    for (Lobe lobe : lobes) {
      ClosureNode node = new ClosureNode(lobe.type());
      nodes.add(node);
      lobe.parent()
          .ifPresentOrElse(
              layer ->
                  nodes
                      .get(layer.index())
                      .parts
                      .get(lobe.parentParameter())
                      .put(lobe.index(), node),
              () -> tops.add(node));
    }
    program = new LobeProgram(tops);
  }

  FlatClosures bind(ShadingContext context, Workbench bench) {
    for (Lobe lobe : lobes) {
      ClosureNode node = nodes.get(lobe.index());
      context.weight(lobe, bench.siteArray(node.column));
      for (int i = 0; i < node.type.parameterCount(); i++) {
        if (node.isNumeric(i)) {
          context.parameter(lobe, i, bench.siteArray(node.columnOf(i)));
        }
      }
      if (node.kind == ClosureKind.MICROFACET) {
        String[] names = new String[bench.batch()];
        distributions.put(node, names);
        context.parameter(lobe, 0, PointArray.of(names));
      }
    }
    return this;
  }

  @Override
  public LobeProgram collect(Workbench bench, int count) {
    for (Map.Entry<ClosureNode, String[]> entry : distributions.entrySet()) {
      int start = bench.site(entry.getKey().ggxColumn());
      for (int site = 0; site < count; site++) {
        bench.ints().put(start + site, ClosureKind.GGX.equals(entry.getValue()[site]) ? 1 : 0);
      }
    }
    return program;
  }
}
