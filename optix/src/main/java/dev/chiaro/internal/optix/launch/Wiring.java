package dev.chiaro.internal.optix.launch;

import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.optix.ptx.ByteLayout;
import dev.chiaro.internal.optix.ptx.DeviceLayout;
import dev.chiaro.internal.optix.ptx.MemoryArea;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.Cell;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.OnDevice;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.Place;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The host's wires, and what each stands for in a program's layout. */
final class Wiring {
  /**
   * An output's cell.
   *
   * @param area where the code leaves it, or null if it does not
   */
  record Output(Wire wire, @Nullable MemoryArea area, int offset, Type type, boolean isClosure) {}

  /** An input that is no global, and so lies among the user data. */
  record UserInput(Cell cell, int offset) {}

  final Map<Cell, Place> inputs = new LinkedHashMap<>();
  final List<UserInput> userInputs = new ArrayList<>();

  /** Those that pass an input through come first, as another may overwrite that input. */
  final List<Output> outputs = new ArrayList<>();

  Wiring(GpuExecutable executable, List<Wire> in, List<Wire> out) {
    DeviceLayout layout = executable.program.layout();
    in.forEach(wire -> inputs.put(wire.cell(), wire.place()));
    for (DeviceLayout.Place place : layout.in(MemoryArea.USERDATA)) {
      Root root = place.root();
      for (int cell = 0;
          executable.roots().contains(root) && cell < root.layout().cells();
          cell++) {
        userInputs.add(
            new UserInput(new Cell(root.name(), cell), place.offset() + Integer.BYTES * cell));
      }
    }
    Map<String, DeviceLayout.Place> written = new HashMap<>();
    for (MemoryArea area : List.of(MemoryArea.OUTPUTS, MemoryArea.WRITTEN)) {
      layout.in(area).forEach(place -> written.put(place.root().name(), place));
    }
    for (Wire wire : out) {
      DeviceLayout.Place place = written.get(wire.cell().root());
      if (place == null) {
        outputs.addFirst(new Output(wire, null, 0, Type.Scalar.INT, false));
      } else {
        Type type = place.root().layout().cell(0);
        outputs.add(
            new Output(
                wire,
                place.area(),
                place.offset() + wire.cell().index() * ByteLayout.of(type),
                type,
                executable.closureRoots.contains(wire.cell().root())));
      }
    }
  }

  /** A launch that changes arrays of the device cannot be made again, so none is made ahead. */
  boolean writesOnDevice() {
    return outputs.stream().anyMatch(output -> output.wire.place() instanceof OnDevice);
  }
}
