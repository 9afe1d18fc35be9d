package dev.chiaro.internal.optix.launch;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.ThreadMemory;
import dev.chiaro.internal.optix.ptx.Abi;
import dev.chiaro.internal.optix.ptx.ByteLayout;
import dev.chiaro.internal.optix.ptx.DeviceLayout;
import dev.chiaro.internal.optix.ptx.MemoryArea;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/** Shades a batch with one launch. Services are called before and after it, never during it. */
final class GpuExecutor implements Executor {
  /** What goes up to the device. */
  private record Given(
      List<MemorySegment> inputs,
      MemorySegment interactive,
      MemorySegment answers,
      MemorySegment userData) {}

  /** What comes back. */
  private record Results(
      MemorySegment outputs, MemorySegment written, MemorySegment journal, MemorySegment pools) {}

  private final GpuExecutable executable;
  private final Linker linker;
  private final DeviceLayout layout;
  private final CancelFlag cancellation;
  private final Columns columns;
  private final Marshal marshal;
  private final Answers answers;
  private final Replay replay;
  private final List<int[]> closureColumns = new ArrayList<>();
  private RecordSpace room;

  GpuExecutor(
      GpuExecutable executable, Linker linker, CancelFlag cancellation, ThreadMemory memory) {
    this.executable = executable;
    this.linker = linker;
    this.cancellation = cancellation;
    PtxProgram program = executable.program;
    layout = program.layout();
    columns = new Columns(executable.roots, memory.lease(executable.capacity()));
    marshal = new Marshal(program.strings());
    answers = new Answers(program.module().questions(), linker, columns, executable.capacity());
    replay = new Replay(program.module(), linker, marshal);
    room = RecordSpace.initial(program.module());
    for (MemoryArea area : List.of(MemoryArea.OUTPUTS, MemoryArea.WRITTEN)) {
      for (DeviceLayout.Place place : layout.in(area)) {
        Root root = place.root();
        for (int cell = 0;
            executable.closureRoots.contains(root.name()) && cell < root.layout().cells();
            cell++) {
          closureColumns.add(columns.ints(root.name(), cell).array());
        }
      }
    }
  }

  @Override
  public Columns columns() {
    return columns;
  }

  @Override
  public void run(int count) {
    if (count == 0) {
      return;
    }
    marshal.beginBatch();
    try (Arena arena = Arena.ofConfined()) {
      Columns answered = answers.ask(count, cancellation);
      Given given =
          new Given(
              layout.in(MemoryArea.GLOBALS).stream()
                  .map(place -> column(place.root(), count, arena))
                  .toList(),
              pack(MemoryArea.INTERACTIVE, columns, 1, arena),
              pack(MemoryArea.ANSWERS, answered, 1, arena),
              pack(MemoryArea.USERDATA, answered, count, arena));
      Results results =
          executable.device.use(cancellation, device -> launch(device, given, count, arena));
      unpack(MemoryArea.OUTPUTS, results.outputs, count);
      unpack(MemoryArea.WRITTEN, results.written, count);
      replay.run(results.journal, results.pools, count, this::translateClosures);
    } finally {
      Reference.reachabilityFence(executable);
    }
  }

  private Results launch(Device device, Given given, int count, Arena arena) {
    long atlas = executable.atlas.holding(answers.images(count), linker, device);
    RecordSpace tried = room.within(count);
    while (true) {
      try (Launch launch = new Launch(device, layout, count, count, arena)) {
        for (int i = 0; i < given.inputs.size(); i++) {
          launch.input(i, given.inputs.get(i), Integer.BYTES, 0);
        }
        launch.upload(Abi.LAUNCH_INTERACTIVE, given.interactive);
        launch.upload(Abi.LAUNCH_ANSWERS, given.answers);
        launch.upload(Abi.LAUNCH_USERDATA, given.userData);
        launch.lend(Abi.LAUNCH_ATLAS, atlas);
        launch.reserve(tried.journalBytes(), tried.poolBytes());
        int stop = launch.run(executable.loaded, cancellation);
        if (stop == 0) {
          room = tried;
          return new Results(
              launch.fetch(Abi.LAUNCH_OUTPUTS, (long) count * layout.bytes(MemoryArea.OUTPUTS)),
              launch.fetch(Abi.LAUNCH_WRITTEN, (long) count * layout.bytes(MemoryArea.WRITTEN)),
              launch.records(),
              launch.fetch(Abi.LAUNCH_POOLS, (long) count * tried.poolBytes()));
        }
        tried = tried.grown(stop, count);
      }
    }
  }

  private MemorySegment column(Root root, int count, Arena arena) {
    MemorySegment whole =
        root.layout() == Type.Scalar.FLOAT
            ? MemorySegment.ofArray(columns.floats(root.name(), 0).array())
            : MemorySegment.ofArray(columns.ints(root.name(), 0).array());
    long bytes = (long) count * Integer.BYTES;
    return arena.allocate(bytes, Integer.BYTES).copyFrom(whole.asSlice(0, bytes));
  }

  private MemorySegment pack(MemoryArea area, Columns from, int count, Arena arena) {
    long stride = layout.bytes(area);
    MemorySegment memory = arena.allocate(stride * count, Long.BYTES);
    forEachCell(
        area,
        (root, cell, type, offset) -> {
          Columns source = from.has(root) ? from : columns;
          for (int point = 0; point < count; point++) {
            marshal.put(memory, point * stride + offset, type, source.bits(root, cell, point));
          }
        });
    return memory;
  }

  private void unpack(MemoryArea area, MemorySegment memory, int count) {
    long stride = layout.bytes(area);
    forEachCell(
        area,
        (root, cell, type, offset) -> {
          if (type == Type.Scalar.FLOAT) {
            float[] column = columns.floats(root, cell).array();
            for (int point = 0; point < count; point++) {
              column[point] = memory.get(JAVA_FLOAT, point * stride + offset);
            }
          } else {
            int[] column = columns.ints(root, cell).array();
            for (int point = 0; point < count; point++) {
              column[point] = marshal.get(memory, point * stride + offset, type);
            }
          }
        });
  }

  @FunctionalInterface
  private interface CellAction {
    void accept(String root, int cell, Type type, int offset);
  }

  /**
   * Visits each cell in an area. The roots that the host sees are all scalars or arrays of them.
   */
  private void forEachCell(MemoryArea area, CellAction action) {
    for (DeviceLayout.Place place : layout.in(area)) {
      Type type = place.root().layout().cell(0);
      for (int cell = 0; cell < place.root().layout().cells(); cell++) {
        action.accept(place.root().name(), cell, type, place.offset() + cell * ByteLayout.of(type));
      }
    }
  }

  private void translateClosures(int point) {
    for (int[] column : closureColumns) {
      column[point] = replay.handle(column[point]);
    }
  }
}
