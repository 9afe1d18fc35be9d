package dev.chiaro;

import dev.chiaro.internal.runtime.backend.BackendChoice;
import dev.chiaro.internal.runtime.backend.DeviceEngine;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/**
 * Memory of the GPU that {@link Backend#CUDA} and {@link Backend#OPTIX} use, for a host that has no
 * binding of CUDA of its own. It holds anything until it is written, and stays until it is closed.
 */
public final class DeviceBuffer implements AutoCloseable {
  private final DeviceEngine.Allocation allocation;
  private final long bytes;

  private DeviceBuffer(DeviceEngine.Allocation allocation, long bytes) {
    this.allocation = allocation;
    this.bytes = bytes;
  }

  /**
   * Allocates at least one byte.
   *
   * @throws ShaderException if there is no GPU, or it lacks the room
   */
  public static DeviceBuffer allocate(long bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("a buffer needs at least one byte");
    }
    return ShaderException.guard(
        () -> new DeviceBuffer(new BackendChoice(Backend.CUDA).device().allocate(bytes), bytes));
  }

  /** Its {@code CUdeviceptr}, for {@link PointArray#onDevice} and for the host's own kernels. */
  public long address() {
    return allocation.address();
  }

  public long byteSize() {
    return bytes;
  }

  /** Copies a whole segment to the bytes from an offset on, and waits for that. */
  public void write(long offset, MemorySegment from) {
    Objects.checkFromIndexSize(offset, from.byteSize(), bytes);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment outside =
          from.isNative() ? from : arena.allocate(from.byteSize()).copyFrom(from);
      ShaderException.check(() -> allocation.upload(offset, outside));
    }
  }

  /** Fills a whole segment with the bytes from an offset on. */
  public void read(long offset, MemorySegment to) {
    Objects.checkFromIndexSize(offset, to.byteSize(), bytes);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment outside = arena.allocate(to.byteSize());
      ShaderException.check(() -> allocation.download(offset, outside));
      to.copyFrom(outside);
    }
  }

  @Override
  public void close() {
    allocation.free();
  }
}
