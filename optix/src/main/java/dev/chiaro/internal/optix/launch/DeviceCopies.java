package dev.chiaro.internal.optix.launch;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.internal.optix.device.Device;
import dev.chiaro.internal.optix.device.LaunchSlot;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.OnDevice;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A list of copies between arrays of the device, which one launch of {@code move.ptx} makes. */
final class DeviceCopies {
  static final int BYTES = 32;
  private static final int JOB_BYTES = 32;

  private final LaunchSlot slot;
  private final long table;
  private int count;

  /** Begins the list at an offset in the part of a slot that is sent. */
  DeviceCopies(LaunchSlot slot, long table) {
    this.slot = slot;
    this.table = table;
  }

  /** Unless it repeats, the source starts at the launch's first point, as the target does. */
  void add(OnDevice from, long to, int stride) {
    MemorySegment move = slot.pinned().asSlice(table + (long) BYTES * count++, BYTES);
    move.set(JAVA_LONG, 0, from.address());
    move.set(JAVA_LONG, 8, to);
    move.set(JAVA_INT, 16, from.stride());
    move.set(JAVA_INT, 20, stride);
    move.set(JAVA_INT, 24, from.repeat().run());
    move.set(JAVA_INT, 28, from.repeat().period());
  }

  /** {@code first} is the index of the first point in arrays that repeat. */
  void launch(Device.Program mover, long stream, long stop, int first, int points) {
    if (count == 0) {
      return;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment job = arena.allocate(JOB_BYTES, Long.BYTES);
      job.set(JAVA_LONG, 0, slot.address(table));
      job.set(JAVA_LONG, 8, stop);
      job.set(JAVA_INT, 16, points);
      job.set(JAVA_INT, 20, first);
      job.set(JAVA_INT, 24, count);
      mover.launch(stream, job, 0, points);
    }
  }
}
