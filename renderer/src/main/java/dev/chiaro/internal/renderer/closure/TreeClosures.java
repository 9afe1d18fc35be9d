package dev.chiaro.internal.renderer.closure;

import dev.chiaro.ClosureType;
import dev.chiaro.Closures;
import dev.chiaro.DataType;
import dev.chiaro.ShadingContext;
import dev.chiaro.internal.renderer.kernel.ClosureKind;
import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.kernel.Workbench;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The closure of a group that cannot list its lobes, as one that makes them in a loop. Each batch
 * gets the list of all that its trees have. The list is sorted by kind, so that the order of a
 * site's sums does not depend on the other sites.
 */
final class TreeClosures implements ClosureColumns {
  private static final int MOST = Layout.Node.MOST_CLOSURES;

  static final ClosureRoom ROOM =
      new ClosureRoom(
          -1,
          3 * MOST,
          Layout.Site.COLUMNS + MOST * (Layout.LobeRecord.COLUMNS + Layout.Node.WIDEST));

  private static final int KINDS = ClosureKind.values().length;

  private final ShadingContext context;
  private final int[] handles;
  private int listed;

  /** Takes a component of a tree with its weight. */
  @FunctionalInterface
  private interface Receiver {
    void take(ClosureNode node, int component, float red, float green, float blue);
  }

  TreeClosures(ShadingContext context, int[] handles) {
    this.context = context;
    this.handles = handles;
  }

  @Override
  public LobeProgram collect(Workbench bench, int count) {
    SortedMap<Integer, ClosureNode> tops = new TreeMap<>();
    listed = 0;
    for (int site = 0; site < count; site++) {
      walk(handles[site], tops, (_, _, _, _, _) -> {});
    }
    LobeProgram program = new LobeProgram(tops.values());
    float[] zeros = new float[count];
    for (ClosureNode node : program.nodes) {
      for (int channel = 0; channel < 3; channel++) {
        bench.floats().put(bench.site(node.column + channel), zeros);
      }
    }
    for (int site = 0; site < count; site++) {
      int at = site;
      walk(
          handles[site],
          tops,
          (node, component, red, green, blue) -> {
            bench.floats().put(bench.site(node.column) + at, red);
            bench.floats().put(bench.site(node.column + 1) + at, green);
            bench.floats().put(bench.site(node.column + 2) + at, blue);
            copyParameters(bench, at, node, component);
          });
    }
    return program;
  }

  private void walk(int closure, SortedMap<Integer, ClosureNode> known, Receiver receiver) {
    Closures closures = context.closures();
    int[] seen = new int[KINDS];
    closures.walk(
        closure,
        (component, red, green, blue) -> {
          ClosureType type = closures.type(component);
          ClosureNode node =
              known.computeIfAbsent(type.id() * 2 * MOST + seen[type.id()]++, _ -> add(type));
          receiver.take(node, component, red, green, blue);
          for (int part = 0; node.kind == ClosureKind.LAYER && part < 2; part++) {
            walk(closures.getClosure(component, part, 0), node.parts.get(part), receiver);
          }
        });
  }

  private ClosureNode add(ClosureType type) {
    if (++listed > MOST) {
      throw ClosureRoom.overflow();
    }
    return new ClosureNode(type);
  }

  private void copyParameters(Workbench bench, int site, ClosureNode node, int component) {
    Closures closures = context.closures();
    for (int i = 0; i < node.type.parameterCount(); i++) {
      DataType type = node.type.parameterType(i);
      for (int k = 0; node.isNumeric(i) && k < type.components(); k++) {
        int word =
            type.holdsInts()
                ? closures.getInt(component, i, k)
                : Float.floatToRawIntBits(closures.getFloat(component, i, k));
        bench.ints().put(bench.site(node.columnOf(i) + k) + site, word);
      }
    }
    if (node.kind == ClosureKind.MICROFACET) {
      boolean isGgx = closures.getString(component, 0, 0).equals(ClosureKind.GGX);
      bench.ints().put(bench.site(node.ggxColumn()) + site, isGgx ? 1 : 0);
    }
  }
}
