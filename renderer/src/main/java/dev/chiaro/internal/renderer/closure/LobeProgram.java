package dev.chiaro.internal.renderer.closure;

import dev.chiaro.Lobe;
import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.kernel.Workbench;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/**
 * The steps by which {@code layers.h} takes some closures apart, and the columns that they need.
 */
public final class LobeProgram {
  /** For a material without a surface. */
  public static final LobeProgram EMPTY = new LobeProgram(List.of());

  /** For the place where a walk leaves its object. */
  public static final LobeProgram EMERGING = new LobeProgram(Layout.Step.EMERGE);

  final List<ClosureNode> nodes = new ArrayList<>();
  private int[] steps = new int[2];
  private int stepCount;
  private int lobes;
  private int columns = Layout.Site.COLUMNS;

  /** Lists some closures and all that they hold, and gives each its columns. */
  LobeProgram(Collection<ClosureNode> tops) {
    list(tops);
    columns += lobes * Layout.LobeRecord.COLUMNS;
    for (ClosureNode node : nodes) {
      node.column += columns;
    }
    for (int step = 0; step < stepCount; step++) {
      steps[2 * step + 1] += columns;
    }
    columns = nodes.isEmpty() ? columns : nodes.getLast().column + nodes.getLast().columns();
  }

  /** That of a group which lists its lobes. */
  public static LobeProgram of(List<Lobe> lobes) {
    return new FlatClosures(lobes).program;
  }

  /** The column of each such lobe's weight. */
  public static List<Integer> columnsOf(List<Lobe> lobes) {
    return new FlatClosures(lobes).nodes.stream().map(node -> node.column).toList();
  }

  private LobeProgram(int step) {
    add(step, 0);
    lobes = 1;
    columns += Layout.LobeRecord.COLUMNS;
  }

  private void list(Collection<ClosureNode> closures) {
    for (ClosureNode node : closures) {
      node.column = nodes.isEmpty() ? 0 : nodes.getLast().column + nodes.getLast().columns();
      nodes.add(node);
      add(node.kind.id(), node.column);
      switch (node.kind) {
        case LAYER -> {
          list(node.parts.getFirst().values());
          add(Layout.Step.BASE, node.column);
          list(node.parts.getLast().values());
          add(Layout.Step.END, node.column);
        }
        case EMISSION, BACKGROUND, UNIFORM_EDF, ANISOTROPIC_VDF, MEDIUM_VDF -> {}
        default -> lobes++;
      }
    }
  }

  private void add(int kind, int column) {
    steps = 2 * stepCount == steps.length ? Arrays.copyOf(steps, 2 * steps.length) : steps;
    steps[2 * stepCount] = kind;
    steps[2 * stepCount++ + 1] = column;
  }

  public boolean hasLobes() {
    return lobes > 0;
  }

  public int lobeCount() {
    return lobes;
  }

  /** Two words for each step. */
  public int[] steps() {
    return Arrays.copyOf(steps, 2 * stepCount);
  }

  /** Has a thread's kernels follow it from now on. */
  public void load(Workbench bench) {
    bench.ints().put(Layout.Control.LOBE_COUNT, lobes);
    bench.ints().put(Layout.Control.STEP_COUNT, stepCount);
    bench.ints().put(Layout.Control.STEPS, steps, 0, 2 * stepCount);
  }

  ClosureRoom room() {
    int kinds = 0;
    for (ClosureNode node : nodes) {
      kinds |= node.kind.bit();
    }
    return new ClosureRoom(kinds, stepCount, columns);
  }
}
