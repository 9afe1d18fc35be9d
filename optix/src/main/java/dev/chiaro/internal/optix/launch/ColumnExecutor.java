package dev.chiaro.internal.optix.launch;

import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.runtime.backend.DeviceExecutor;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.Cell;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.OnHost;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.Repeat;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.Wire;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Shades on a device through columns of the host, as any other back end's executor does. */
final class ColumnExecutor implements Executor {
  private final DeviceExecutor device;
  private final Columns columns;

  ColumnExecutor(DeviceExecutor device, List<Root> roots, Columns.Source source) {
    this.device = device;
    columns =
        new Columns(
            roots,
            (root, cell, holdsFloats) ->
                root.space() == Space.UNIFORM
                    ? device.uniforms().of(root.name(), cell)
                    : source.column(root, cell, holdsFloats));
    device.connect(wires(Space.INPUT), wires(Space.OUTPUT));
  }

  private List<Wire> wires(Space space) {
    List<Wire> wires = new ArrayList<>();
    for (Root root : columns.roots()) {
      for (int cell = 0; root.space() == space && cell < root.layout().cells(); cell++) {
        MemorySegment own = MemorySegment.ofBuffer(columns.of(root.name(), cell));
        DeviceExecutor.Copier copier =
            (column, first, count) -> {
              MemorySegment part =
                  own.asSlice((long) Integer.BYTES * first, (long) Integer.BYTES * count);
              var _ =
                  space == Space.INPUT
                      ? MemorySegment.ofBuffer(column).copyFrom(part)
                      : part.copyFrom(MemorySegment.ofBuffer(column));
            };
        wires.add(new Wire(new Cell(root.name(), cell), new OnHost(copier, false, Repeat.NONE)));
      }
    }
    return wires;
  }

  @Override
  public Columns columns() {
    return columns;
  }

  @Override
  public void run(int count) {
    for (int done = 0; done < count; ) {
      done += device.run(done, count - done, DeviceExecutor.OWN_STREAMS);
    }
  }
}
