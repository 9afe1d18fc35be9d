package dev.chiaro.internal.optix.launch;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.optix.ptx.Abi;
import dev.chiaro.internal.optix.ptx.DeviceLayout;
import dev.chiaro.internal.optix.ptx.MemoryArea;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** The parameters and the device memory of one launch. Closing it frees that memory. */
public final class Launch implements AutoCloseable {
  private final Device device;
  private final DeviceLayout layout;
  private final int count;
  private final Arena arena;
  private final MemorySegment parameters;
  private final List<Long> allocations = new ArrayList<>();

  /**
   * Prepares to shade points in rows of {@code width}.
   *
   * @param arena holds what is fetched
   */
  public Launch(Device device, DeviceLayout layout, int count, int width, Arena arena) {
    this.device = device;
    this.layout = layout;
    this.count = count;
    this.arena = arena;
    parameters = arena.allocate(layout.launchBytes(), Long.BYTES);
    parameters.set(JAVA_INT, Abi.LAUNCH_COUNT, count);
    parameters.set(JAVA_INT, Abi.LAUNCH_WIDTH, width);
  }

  /**
   * Gives the values of one of the layout's inputs. Points in a buffer are one row; on a grid, a
   * stride of 0 says that the value is the same along that axis.
   */
  public void input(int index, MemorySegment values, int xStride, int yStride) {
    int at = Abi.LAUNCH_INPUTS + Abi.INPUT_BYTES * index;
    upload(at, values);
    parameters.set(JAVA_INT, at + Abi.INPUT_X_STRIDE, xStride);
    parameters.set(JAVA_INT, at + Abi.INPUT_Y_STRIDE, yStride);
  }

  /** Copies data to the device, and puts its address in a parameter. */
  public void upload(int parameter, MemorySegment data) {
    if (data.byteSize() > 0) {
      device.upload(allocate(parameter, data.byteSize()), data);
    }
  }

  /** Puts the address of memory that outlasts the launch in a parameter. */
  void lend(int parameter, long address) {
    parameters.set(JAVA_LONG, parameter, address);
  }

  /** Makes room for all that the points write. */
  public void reserve(int journalBytes, int poolBytes) {
    // The outputs of a layer that does not run are zero.
    long outputs = (long) count * layout.bytes(MemoryArea.OUTPUTS);
    if (outputs > 0) {
      device.clear(allocate(Abi.LAUNCH_OUTPUTS, outputs), outputs);
    }
    allocate(Abi.LAUNCH_WRITTEN, (long) count * layout.bytes(MemoryArea.WRITTEN));
    allocate(
        Abi.LAUNCH_GROUPDATA,
        layout.needsGroupBuffer() ? (long) count * layout.bytes(MemoryArea.GROUPDATA) : 0);
    allocate(Abi.LAUNCH_POOLS, (long) count * poolBytes);
    parameters.set(JAVA_INT, Abi.LAUNCH_POOL_BYTES, poolBytes);
    MemorySegment head = arena.allocate(Abi.JOURNAL_RECORDS, Long.BYTES);
    head.set(JAVA_INT, Abi.JOURNAL_CAPACITY, journalBytes);
    device.upload(allocate(Abi.LAUNCH_JOURNAL, (long) Abi.JOURNAL_RECORDS + journalBytes), head);
  }

  /** Shades, and gives the journal's stop word, which is 0 if all went well. */
  public int run(Device.Loaded program, CancelFlag cancellation) {
    program.launch(parameters, count, address(Abi.LAUNCH_JOURNAL) + Abi.JOURNAL_STOP, cancellation);
    cancellation.check();
    return fetch(Abi.LAUNCH_JOURNAL, Abi.JOURNAL_RECORDS).get(JAVA_INT, Abi.JOURNAL_STOP);
  }

  /** Copies back the start of the memory whose address is in a parameter. */
  public MemorySegment fetch(int parameter, long bytes) {
    MemorySegment data = arena.allocate(bytes, Long.BYTES);
    if (bytes > 0) {
      device.download(address(parameter), data);
    }
    return data;
  }

  /** The records of a launch that went well. */
  MemorySegment records() {
    long used = fetch(Abi.LAUNCH_JOURNAL, Abi.JOURNAL_RECORDS).get(JAVA_LONG, Abi.JOURNAL_USED);
    return fetch(Abi.LAUNCH_JOURNAL, Abi.JOURNAL_RECORDS + used).asSlice(Abi.JOURNAL_RECORDS);
  }

  private long address(int parameter) {
    return parameters.get(JAVA_LONG, parameter);
  }

  private long allocate(int parameter, long bytes) {
    if (bytes > 0) {
      allocations.add(device.allocate(bytes));
      parameters.set(JAVA_LONG, parameter, allocations.getLast());
    }
    return address(parameter);
  }

  @Override
  public void close() {
    while (!allocations.isEmpty()) {
      device.free(allocations.removeLast());
    }
  }
}
