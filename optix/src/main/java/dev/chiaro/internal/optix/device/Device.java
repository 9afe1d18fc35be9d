package dev.chiaro.internal.optix.device;

import dev.chiaro.Tier;
import dev.chiaro.internal.optix.ptx.Launchable;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * A GPU, or the emulator. Addresses, streams and events are the device's. A failure is a {@code
 * DiagnosticException}, but whatever frees something never fails.
 *
 * <p>A call that makes or frees something may wait for all kernels, and hold up other threads'
 * calls meanwhile. {@link SharedDevice} has those made by one thread while no kernel runs.
 */
public interface Device {
  /** A program that the device has compiled. */
  interface Program {
    /**
     * Adds a launch of so many threads to a stream.
     *
     * @param copy where the device will have the same parameters by then, which OptiX needs
     */
    void launch(long stream, MemorySegment parameters, long copy, int threads);

    void unload();
  }

  /** An acceleration structure, and the memory that holds it. */
  record Triangles(long handle, long address) {
    public static final Triangles NONE = new Triangles(0, 0);
  }

  /**
   * What a device is.
   *
   * @param slice the most points that are worth one launch
   * @param threads how many keep all its processors busy
   */
  record Traits(String name, Tier tier, int slice, int threads) {}

  Traits traits();

  long freeBytes();

  Program load(Launchable code);

  /** Builds the structure over triangles of nine floats each, of which there is at least one. */
  Triangles build(MemorySegment corners);

  /** Gives memory that holds anything. */
  long allocate(long bytes);

  void free(long address);

  /** Gives memory of the host that the device can copy while it runs kernels. */
  MemorySegment allocatePinned(long bytes);

  void freePinned(MemorySegment memory);

  /** Copies from any native memory, and waits for that alone. */
  void upload(long address, MemorySegment from);

  void download(long address, MemorySegment to);

  /** One of the device's few streams, which do not wait for each other. */
  long stream(int number);

  void enqueueUpload(long stream, long address, MemorySegment pinned);

  void enqueueDownload(long stream, long address, MemorySegment pinned);

  void enqueueClear(long stream, long address, long bytes);

  long newEvent();

  void freeEvent(long event);

  /** Has an event happen after all that is in a stream now. */
  void record(long event, long stream);

  /**
   * Waits for an event. While {@code isCancelled} holds, it writes {@link Abi#CANCELLED} to the
   * words at {@code stops}, and goes on waiting.
   */
  void await(long event, List<Long> stops, BooleanSupplier isCancelled);

  /** Whether a fault has spoilt it for good. */
  boolean isLost();

  /** Gives up a lost device, with all that is on it, so that it can be opened again. */
  void abandon();
}
