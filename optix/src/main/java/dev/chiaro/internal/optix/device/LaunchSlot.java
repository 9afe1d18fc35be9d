package dev.chiaro.internal.optix.device;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.optix.ptx.Abi;
import dev.chiaro.internal.runtime.backend.DeviceExecutor;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * The buffers of one launch at a time, which later launches use again. The pinned memory mirrors
 * the start of the device's, so an offset means the same in both.
 */
public final class LaunchSlot {
  private final Device device;
  private final long event;
  private final long ownStream;
  private MemorySegment pinned = MemorySegment.NULL;
  private long address;
  private long bytes;

  /** While a launch is under way: its stream, and the address of its stop word. */
  private long stream;

  private long stop;

  LaunchSlot(Device device, long ownStream) {
    this.device = device;
    this.ownStream = ownStream;
    event = device.newEvent();
  }

  boolean holds(long pinnedBytes, long deviceBytes) {
    return pinned.byteSize() >= pinnedBytes && bytes >= deviceBytes;
  }

  /** Grows by at least a half, so that sizes which creep up do not allocate each time. */
  void reserve(long pinnedBytes, long deviceBytes) {
    if (pinned.byteSize() < pinnedBytes) {
      long wanted = Math.max(pinnedBytes, pinned.byteSize() / 2 * 3);
      freePinned();
      pinned = device.allocatePinned(wanted);
    }
    if (bytes < deviceBytes) {
      long wanted = Math.max(deviceBytes, bytes / 2 * 3);
      freeOnDevice();
      address = device.allocate(wanted);
      bytes = wanted;
    }
  }

  void free() {
    freePinned();
    freeOnDevice();
    device.freeEvent(event);
  }

  private void freePinned() {
    if (pinned.byteSize() > 0) {
      device.freePinned(pinned);
      pinned = MemorySegment.NULL;
    }
  }

  private void freeOnDevice() {
    if (bytes > 0) {
      device.free(address);
      bytes = 0;
    }
  }

  public MemorySegment pinned() {
    return pinned;
  }

  public long address(long offset) {
    return address + offset;
  }

  /**
   * Begins a launch by sending the pinned memory from an offset up to the end of a journal's head,
   * and gives the stream for the rest of it.
   *
   * @param chosen a stream, or {@link DeviceExecutor#OWN_STREAMS}
   */
  public long send(long start, long journal, int journalBytes, long chosen) {
    pinned
        .asSlice(journal, Abi.JOURNAL_RECORDS)
        .fill((byte) 0)
        .set(JAVA_INT, Abi.JOURNAL_CAPACITY, journalBytes);
    stream = chosen == DeviceExecutor.OWN_STREAMS ? ownStream : chosen;
    stop = address(journal + Abi.JOURNAL_STOP);
    device.enqueueUpload(
        stream, address(start), pinned.asSlice(start, journal + Abi.JOURNAL_RECORDS - start));
    return stream;
  }

  /** Has some bytes come back once the kernels so far are done. */
  public void receive(long offset, long length) {
    if (length > 0) {
      device.enqueueDownload(stream, address(offset), pinned.asSlice(offset, length));
    }
  }

  /** Ends what is added to the stream. The journal's head comes back too. */
  public void seal() {
    receive(journal(), Abi.JOURNAL_RECORDS);
    device.record(event, stream);
  }

  /** Copies bytes that have no pinned mirror. */
  public MemorySegment fetch(long offset, long length, Arena arena) {
    MemorySegment data = arena.allocate(length, Long.BYTES);
    if (length > 0) {
      device.download(address(offset), data);
    }
    return data;
  }

  /** The records of a launch that went well, whose journal lies at an offset. */
  public MemorySegment records(long journal, Arena arena) {
    return fetch(
        journal + Abi.JOURNAL_RECORDS, pinned.get(JAVA_LONG, journal + Abi.JOURNAL_USED), arena);
  }

  private long journal() {
    return stop - Abi.JOURNAL_STOP - address;
  }

  /** The address of its stop word while a launch is under way, and else 0. */
  long stop() {
    return stop;
  }

  /** Waits for the launch, and gives its stop word. */
  int await(List<Long> stops, BooleanSupplier isCancelled) {
    device.await(event, stops, isCancelled);
    int word = pinned.get(JAVA_INT, journal() + Abi.JOURNAL_STOP);
    stop = 0;
    return word;
  }

  /** Stops a launch that is under way, and says whether the memory is then safe to use again. */
  boolean settle(List<Long> stops) {
    try {
      if (stop != 0) {
        device.record(event, stream);
        var _ = await(stops, () -> true);
      }
      return true;
    } catch (DiagnosticException _) {
      // The failure that interrupted the launch is the one to report.
      return false;
    }
  }
}
