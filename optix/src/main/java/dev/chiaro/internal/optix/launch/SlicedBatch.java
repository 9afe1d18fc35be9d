package dev.chiaro.internal.optix.launch;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.optix.device.Device;
import dev.chiaro.internal.optix.device.LaunchSlot;
import dev.chiaro.internal.optix.device.Lease;
import dev.chiaro.internal.optix.ptx.Abi;
import dev.chiaro.internal.optix.ptx.ByteLayout;
import dev.chiaro.internal.optix.ptx.DeviceLayout;
import dev.chiaro.internal.optix.ptx.MemoryArea;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.Cell;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.OnDevice;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.OnHost;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.Repeat;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The launches that shade one batch, a slice each. A launch sends one block, deals out the inputs,
 * shades, collects the outputs, and receives one block.
 */
final class SlicedBatch {
  private final GpuExecutable executable;
  private final DeviceLayout layout;
  private final Wiring wiring;
  private final RecordSpace room;
  private final int first;
  private final int count;

  /** The most of one launch. */
  final int points;

  // Offsets in a slot: what is received, what is sent, and what only the device has.
  private final long[] columns;
  private final long parameters;
  private final long zero;
  private final long dealing;
  private final long collecting;
  private final long interactive;
  private final long answers;
  private final Map<Cell, Long> staged = new HashMap<>();
  private final long journal;
  private final long userData;
  private final Map<Cell, Long> dealt = new HashMap<>();
  private final long outputs;
  private final long written;
  private final long groupData;
  private final long pools;
  private final long deviceBytes;

  SlicedBatch(GpuExecutable executable, Wiring wiring, RecordSpace space, int first, int count) {
    this.executable = executable;
    this.wiring = wiring;
    this.first = first;
    this.count = count;
    layout = executable.program.layout();
    points = Math.min(count, space.points());
    room = space.within(points);
    Offsets offsets = new Offsets();
    columns =
        wiring.outputs.stream()
            .mapToLong(
                it ->
                    offsets.take(
                        it.wire().place() instanceof OnHost
                            ? (long) points * ByteLayout.of(it.type())
                            : 0))
            .toArray();
    parameters = offsets.take(layout.launchBytes());
    zero = offsets.take(Long.BYTES);
    dealing =
        offsets.take((long) DeviceCopies.BYTES * (wiring.inputs.size() + wiring.userInputs.size()));
    collecting = offsets.take(2L * DeviceCopies.BYTES * wiring.outputs.size());
    interactive = offsets.take(layout.bytes(MemoryArea.INTERACTIVE));
    answers = offsets.take(layout.bytes(MemoryArea.ANSWERS));
    wiring.inputs.forEach(
        (cell, place) -> {
          if (place instanceof OnHost host) {
            staged.put(cell, offsets.take((long) Integer.BYTES * values(host.repeat(), points)));
          }
        });
    long asked = executable.asksEachPoint ? offsets.take(bytes(MemoryArea.USERDATA)) : 0;
    journal = offsets.take((long) Abi.JOURNAL_RECORDS + room.journalBytes());
    userData = executable.asksEachPoint ? asked : offsets.take(bytes(MemoryArea.USERDATA));
    wiring.inputs.forEach(
        (cell, place) -> {
          if (place.repeat().period() > 1) {
            dealt.put(cell, offsets.take((long) Integer.BYTES * points));
          }
        });
    outputs = offsets.take(bytes(MemoryArea.OUTPUTS));
    written = offsets.take(bytes(MemoryArea.WRITTEN));
    groupData = offsets.take((long) points * layout.groupBufferBytes());
    pools = offsets.take((long) points * room.poolBytes());
    deviceBytes = offsets.end();
  }

  private long bytes(MemoryArea area) {
    return (long) points * layout.bytes(area);
  }

  /** How many of an input's values a launch sends. */
  private int values(Repeat repeat, int own) {
    return repeat.run() == 0
        ? own
        : Math.min(repeat.period(), (first + count - 1) / repeat.run() + 1);
  }

  long pinnedBytes() {
    return journal + Abi.JOURNAL_RECORDS;
  }

  long deviceBytes() {
    return deviceBytes;
  }

  RecordSpace room() {
    return room;
  }

  /** Starts the launch for so many points of the batch, from one on. */
  void start(Lease lease, LaunchSlot slot, Answers given, int from, int size, long chosenStream) {
    MemorySegment pinned = slot.pinned();
    pinned.set(JAVA_LONG, zero, 0);
    given.putUniforms(layout, pinned.asSlice(interactive), pinned.asSlice(answers));
    if (executable.asksEachPoint) {
      given.putEachPoint(layout, pinned.asSlice(userData), from, size);
    }
    wiring.inputs.forEach(
        (cell, place) -> {
          if (place instanceof OnHost host) {
            int values = values(host.repeat(), size);
            host.copier()
                .copy(
                    column(slot, Objects.requireNonNull(staged.get(cell)), values, host),
                    host.repeat().run() == 0 ? first + from : 0,
                    values);
          }
        });
    MemorySegment launch = pinned.asSlice(parameters, layout.launchBytes());
    putParameters(launch, slot, lease.atlas(), size);
    DeviceCopies before = deal(launch, slot, from);
    DeviceCopies after = collect(slot, from);

    long stream = slot.send(parameters, journal, room.journalBytes(), chosenStream);
    long stop = slot.address(journal + Abi.JOURNAL_STOP);
    Device.Program mover = executable.device.mover.program();
    if (bytes(MemoryArea.OUTPUTS) > 0) {
      // The outputs of a layer that does not run are zero.
      lease.device().enqueueClear(stream, slot.address(outputs), bytes(MemoryArea.OUTPUTS));
    }
    before.launch(mover, stream, stop, first + from, size);
    executable.tenant.program().launch(stream, launch, slot.address(parameters), size);
    after.launch(mover, stream, stop, first + from, size);
    slot.receive(0, parameters);
    slot.seal();
  }

  private void putParameters(MemorySegment launch, LaunchSlot slot, long atlas, int size) {
    launch.fill((byte) 0);
    launch.set(JAVA_INT, Abi.LAUNCH_COUNT, size);
    launch.set(JAVA_INT, Abi.LAUNCH_WIDTH, size);
    launch.set(JAVA_LONG, Abi.LAUNCH_USERDATA, slot.address(userData));
    launch.set(JAVA_LONG, Abi.LAUNCH_OUTPUTS, slot.address(outputs));
    launch.set(JAVA_LONG, Abi.LAUNCH_INTERACTIVE, slot.address(interactive));
    launch.set(JAVA_LONG, Abi.LAUNCH_WRITTEN, slot.address(written));
    launch.set(JAVA_LONG, Abi.LAUNCH_JOURNAL, slot.address(journal));
    launch.set(JAVA_LONG, Abi.LAUNCH_ANSWERS, slot.address(answers));
    launch.set(JAVA_LONG, Abi.LAUNCH_GROUPDATA, slot.address(groupData));
    launch.set(JAVA_LONG, Abi.LAUNCH_POOLS, slot.address(pools));
    launch.set(JAVA_INT, Abi.LAUNCH_POOL_BYTES, room.poolBytes());
    launch.set(JAVA_LONG, Abi.LAUNCH_ATLAS, atlas);
  }

  /** The kernel reads a global where it lies, unless that is a table to deal out. */
  private DeviceCopies deal(MemorySegment launch, LaunchSlot slot, int from) {
    DeviceCopies moves = new DeviceCopies(slot, dealing);
    int at = Abi.LAUNCH_INPUTS;
    for (DeviceLayout.Place global : layout.in(MemoryArea.GLOBALS)) {
      Cell cell = new Cell(global.root().name(), 0);
      OnDevice source = source(slot, cell, from);
      Long column = dealt.get(cell);
      if (column != null) {
        moves.add(source, slot.address(column), Integer.BYTES);
      }
      launch.set(JAVA_LONG, at, column == null ? source.address() : slot.address(column));
      launch.set(
          JAVA_INT, at + Abi.INPUT_X_STRIDE, column == null ? source.stride() : Integer.BYTES);
      at += Abi.INPUT_BYTES;
    }
    for (Wiring.UserInput input : wiring.userInputs) {
      moves.add(
          source(slot, input.cell(), from),
          slot.address(userData + input.offset()),
          layout.bytes(MemoryArea.USERDATA));
    }
    return moves;
  }

  private DeviceCopies collect(LaunchSlot slot, int from) {
    DeviceCopies moves = new DeviceCopies(slot, collecting);
    for (int i = 0; i < columns.length; i++) {
      Wiring.Output output = wiring.outputs.get(i);
      int bytes = ByteLayout.of(output.type());
      OnDevice target =
          output.wire().place() instanceof OnDevice device
              ? startingAt(device, from)
              : new OnDevice(slot.address(columns[i]), bytes, Repeat.NONE);
      MemoryArea area = output.area();
      for (int word = 0; word < bytes; word += Integer.BYTES) {
        long start = (area == MemoryArea.OUTPUTS ? outputs : written) + output.offset() + word;
        moves.add(
            area == null
                ? source(slot, output.wire().cell(), from)
                : new OnDevice(slot.address(start), layout.bytes(area), Repeat.NONE),
            target.address() + word,
            target.stride());
      }
    }
    return moves;
  }

  /** Where the device has an input, as a move takes it. */
  private OnDevice source(LaunchSlot slot, Cell cell, int from) {
    OnDevice source =
        switch (wiring.inputs.get(cell)) {
          case null -> new OnDevice(slot.address(zero), 0, Repeat.CONSTANT);
          case OnDevice device -> startingAt(device, from);
          case OnHost host ->
              new OnDevice(
                  slot.address(Objects.requireNonNull(staged.get(cell))),
                  Integer.BYTES,
                  host.repeat());
        };
    return source.repeat().period() == 1 ? new OnDevice(source.address(), 0, Repeat.NONE) : source;
  }

  private OnDevice startingAt(OnDevice array, int from) {
    return array.repeat().run() > 0
        ? array
        : new OnDevice(
            array.address() + (long) (first + from) * array.stride(), array.stride(), Repeat.NONE);
  }

  /**
   * Gives the host the results of a launch that went well.
   *
   * @return the bytes of its records
   */
  long finish(LaunchSlot slot, Replay replay, Marshal marshal, int from, int size) {
    MemorySegment pinned = slot.pinned();
    long recorded;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment records = slot.records(journal, arena);
      recorded = records.byteSize();
      long[] closures =
          IntStream.range(0, columns.length)
              .filter(i -> wiring.outputs.get(i).isClosure())
              .mapToLong(i -> columns[i])
              .toArray();
      replay.run(
          records,
          slot.fetch(pools, (long) size * room.poolBytes(), arena),
          from,
          size,
          point -> {
            for (long column : closures) {
              long at = column + (long) Integer.BYTES * point;
              pinned.set(JAVA_INT, at, replay.handle(pinned.get(JAVA_INT, at)));
            }
          });
    }
    for (int i = 0; i < columns.length; i++) {
      Wiring.Output output = wiring.outputs.get(i);
      if (output.wire().place() instanceof OnHost host) {
        for (long point = 0; output.type() == Type.Scalar.STRING && point < size; point++) {
          pinned.set(
              JAVA_INT,
              columns[i] + Integer.BYTES * point,
              marshal.get(pinned, columns[i] + Long.BYTES * point, output.type()));
        }
        host.copier().copy(column(slot, columns[i], size, host), first + from, size);
      }
    }
    return recorded;
  }

  private static Buffer column(LaunchSlot slot, long offset, int values, OnHost host) {
    ByteBuffer bytes =
        slot.pinned()
            .asSlice(offset, (long) Integer.BYTES * values)
            .asByteBuffer()
            .order(ByteOrder.nativeOrder());
    return host.holdsFloats() ? bytes.asFloatBuffer() : bytes.asIntBuffer();
  }
}
