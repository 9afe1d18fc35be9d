package dev.chiaro;

import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.runtime.BatchContext;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.Cell;
import dev.chiaro.internal.runtime.closure.ClosureArena;
import dev.chiaro.internal.runtime.service.ThreadServices;
import java.nio.Buffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Code on the processor, with the copying between its columns and the host. */
final class ColumnCode extends BoundCode {
  private final CompiledGroup group;
  private final BatchContext batch;
  private final ClosureArena closures;
  private final Columns columns;

  /** Columns for outputs that the code lacks. They are zero, or pass an input through. */
  private final Map<Cell, Buffer> spares = new HashMap<>();

  private ColumnLink[] in = {};
  private ColumnLink[] out = {};

  /**
   * Set to zero on resuming, or before each batch: what is not bound, and what may not be written.
   */
  private final List<Buffer> unbound = new ArrayList<>();

  private final List<Buffer> unreliable = new ArrayList<>();
  private final List<IntBuffer> handles = new ArrayList<>();
  private int zeroed;

  ColumnCode(
      CompiledGroup group, Executable code, ThreadServices services, CancelFlag cancellation) {
    super(code.capacity());
    this.group = group;
    batch = new BatchContext(group, code, services, cancellation);
    closures = services.closures();
    columns = batch.columns();
  }

  @Override
  void resume() {
    batch.resume();
    zeroed = 0;
    for (ColumnLink link : in) {
      link.forget();
    }
  }

  @Override
  int shade(int first, int count, boolean isLater, long stream) {
    if (count > zeroed) {
      zero(unbound, count);
      zeroed = count;
    }
    zero(unreliable, count);
    for (ColumnLink link : in) {
      link.fill(first, count);
    }
    batch.shade(first, count, isLater && !handles.isEmpty());
    for (int i = 0; i < handles.size(); i++) {
      handOver(handles.get(i), count, group, closures);
    }
    for (ColumnLink link : out) {
      link.copyOut(first, count);
    }
    return count;
  }

  private static void zero(List<Buffer> buffers, int count) {
    for (int i = 0; i < buffers.size(); i++) {
      for (int lane = 0; lane < count; lane++) {
        if (buffers.get(i) instanceof FloatBuffer floats) {
          floats.put(lane, 0);
        } else {
          ((IntBuffer) buffers.get(i)).put(lane, 0);
        }
      }
    }
  }

  @Override
  void link(Collection<Binding> inputs, Collection<Binding> outputs) {
    spares.clear();
    unreliable.clear();
    handles.clear();
    List<ColumnLink> links = new ArrayList<>();
    for (Binding output : outputs) {
      for (int component = 0; component < output.type().components(); component++) {
        links.add(use(output).link(component, outputColumn(output, component)));
      }
    }
    out = links.toArray(ColumnLink[]::new);
    links.clear();
    Set<Cell> bound = new HashSet<>();
    for (Binding input : inputs) {
      for (int component = 0; component < input.type().components(); component++) {
        Cell cell = input.cells().apply(component).getFirst();
        Buffer column =
            columns.has(cell.root()) ? columns.of(cell.root(), cell.index()) : spares.get(cell);
        if (column != null) {
          links.add(use(input).link(component, column));
          bound.add(cell);
        }
      }
    }
    in = links.toArray(ColumnLink[]::new);
    findUnbound(bound);
  }

  private Buffer outputColumn(Binding output, int component) {
    List<Cell> cells = output.cells().apply(component);
    for (Cell cell : cells) {
      if (columns.has(cell.root())) {
        Buffer column = columns.of(cell.root(), cell.index());
        if (output.type().holdsClosures()) {
          handles.add((IntBuffer) column);
        }
        // With entry layers, a layer that has outputs may run for some points only. A lobe that a
        // point lacks has no strings.
        boolean isInput = cells.size() > 1 && cell.equals(cells.getLast());
        if (!isInput && (!group.spec().entryLayers().isEmpty() || output.type().holdsStrings())) {
          unreliable.add(column);
        }
        return column;
      }
    }
    return spares.computeIfAbsent(
        cells.getLast(),
        _ ->
            output.type().holdsFloats()
                ? FloatBuffer.allocate(capacity)
                : IntBuffer.allocate(capacity));
  }

  private void findUnbound(Set<Cell> bound) {
    unbound.clear();
    zeroed = 0;
    for (Root root : columns.roots()) {
      if (isUnboundGlobal(root, bound)) {
        unbound.add(columns.of(root.name(), 0));
      }
    }
  }
}
