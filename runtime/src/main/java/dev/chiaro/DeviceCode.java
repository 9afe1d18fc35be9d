package dev.chiaro;

import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.backend.DeviceExecutable;
import dev.chiaro.internal.runtime.backend.DeviceExecutor;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.Cell;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.OnDevice;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.OnHost;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.Place;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.Repeat;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.Wire;
import dev.chiaro.internal.runtime.service.ThreadServices;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Code on a GPU. It reads arrays there in place, and of the host's no more than it must. */
final class DeviceCode extends BoundCode {
  private final CompiledGroup group;
  private final ThreadServices services;
  private final CancelFlag cancellation;
  private final List<Root> roots;
  private final DeviceExecutor executor;
  private boolean hasHandles;
  private boolean usesDeviceArrays;

  DeviceCode(
      CompiledGroup group,
      DeviceExecutable code,
      ThreadServices services,
      CancelFlag cancellation) {
    super(code.capacity());
    this.group = group;
    this.services = services;
    this.cancellation = cancellation;
    roots = code.roots();
    executor =
        code.newDeviceExecutor(extern -> services.link(extern, group.closures()), cancellation);
  }

  @Override
  void resume() {
    // It keeps nothing in the thread's memory.
  }

  @Override
  int shade(int first, int count, boolean isLater, long stream) {
    cancellation.check();
    services.beginBatch(first, isLater && hasHandles);
    group.storeInteractive(executor.uniforms(), services.strings());
    return executor.run(first, count, usesDeviceArrays ? stream : DeviceExecutor.OWN_STREAMS);
  }

  @Override
  void link(Collection<Binding> inputs, Collection<Binding> outputs) {
    Set<String> used = roots.stream().map(Root::name).collect(Collectors.toSet());
    Set<Cell> wanted = new HashSet<>();
    List<Wire> out = new ArrayList<>();
    hasHandles = outputs.stream().anyMatch(output -> output.type().holdsClosures());
    for (Binding output : outputs) {
      for (int component = 0; component < output.type().components(); component++) {
        List<Cell> cells = output.cells().apply(component);
        Cell cell =
            cells.stream()
                .filter(it -> used.contains(it.root()))
                .findFirst()
                .orElse(cells.getLast());
        wanted.add(cell);
        out.add(new Wire(cell, target(output, component)));
      }
    }
    Set<Cell> bound = new HashSet<>();
    List<Wire> in = new ArrayList<>();
    for (Binding input : inputs) {
      for (int component = 0; component < input.type().components(); component++) {
        Cell cell = input.cells().apply(component).getFirst();
        if (used.contains(cell.root()) || wanted.contains(cell)) {
          bound.add(cell);
          in.add(new Wire(cell, source(input, component)));
        }
      }
    }
    roots.forEach(root -> isUnboundGlobal(root, bound));
    usesDeviceArrays =
        Stream.concat(in.stream(), out.stream()).anyMatch(wire -> wire.place() instanceof OnDevice);
    executor.connect(in, out);
  }

  /** Values that repeat cross the bus once, and the device deals them out. */
  private Place source(Binding input, int component) {
    PointArray array = use(input);
    OnDevice place = array.placeOnDevice(component);
    if (place != null) {
      return place;
    }
    Repeat repeat = array.repeat(component);
    PointArray values = array.unrepeated(component);
    return new OnHost(
        (column, first, count) -> values.link(0, column).copyIn(first, count),
        input.type().holdsFloats(),
        repeat);
  }

  private Place target(Binding output, int component) {
    PointArray array = use(output);
    OnDevice place = array.placeOnDevice(component);
    if (place != null && (place.repeat().run() > 0 || output.type().holdsClosures())) {
      throw new IllegalStateException(
          output.name() + " cannot go to the device, as it repeats or holds closures");
    }
    return place != null
        ? place
        : new OnHost(
            (column, first, count) -> {
              if (output.type().holdsClosures()) {
                handOver((IntBuffer) column, count, group, services.closures());
              }
              array.link(component, column).copyOut(first, count);
            },
            output.type().holdsFloats(),
            Repeat.NONE);
  }
}
