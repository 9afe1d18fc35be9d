package dev.chiaro.internal.optix.emulator;

import dev.chiaro.Tier;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.optix.device.Device;
import dev.chiaro.internal.optix.ptx.Abi;
import dev.chiaro.internal.optix.ptx.Launchable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The interpreter as a device. What a thread adds to streams is done only when it waits, so that
 * using a result too early shows.
 */
public final class Emulator implements Device {
  private static final Traits TRAITS = new Traits("the emulator", Tier.EMULATOR, 1024, Abi.BLOCK);

  /** A block is a Java array. */
  private static final long BYTES = Integer.MAX_VALUE - 8;

  private final DeviceMemory memory = new DeviceMemory();
  private final Map<Long, RayEngine> structures = new HashMap<>();

  /** For each thread, its commands. Each is given what to run now and then. */
  private final Map<Thread, Queue<Consumer<Runnable>>> waiting = new ConcurrentHashMap<>();

  @Override
  public Traits traits() {
    return TRAITS;
  }

  @Override
  public synchronized long freeBytes() {
    return BYTES - memory.bytesInUse();
  }

  @Override
  public Program load(Launchable code) {
    PtxModule module = new PtxModule(code.text(), memory);
    return new Program() {
      @Override
      public void launch(long stream, MemorySegment parameters, long copy, int threads) {
        MemorySegment given =
            Arena.ofAuto().allocate(parameters.byteSize(), Long.BYTES).copyFrom(parameters);
        enqueue(
            poll -> {
              switch (code) {
                case Launchable.CudaEntry entry ->
                    module.launchKernel(
                        entry.name(), Math.ceilDiv(threads, Abi.BLOCK), Abi.BLOCK, given, poll);
                case Launchable.Pipeline pipeline ->
                    module.launchRays(
                        pipeline, threads, memory.view(copy, given.byteSize()), structures, poll);
              }
            });
      }

      @Override
      public void unload() {
        module.unload();
      }
    };
  }

  @Override
  public Triangles build(MemorySegment corners) {
    long address = allocate(1);
    structures.put(address, new RayEngine(corners));
    return new Triangles(address, address);
  }

  @Override
  public long allocate(long bytes) {
    if (bytes > freeBytes()) {
      throw new DiagnosticException(
          "the emulator is out of memory: " + (bytes >> 20) + " MiB more are needed");
    }
    return memory.allocate(bytes);
  }

  @Override
  public void free(long address) {
    structures.remove(address);
    memory.free(address);
  }

  @Override
  public MemorySegment allocatePinned(long bytes) {
    return Arena.ofAuto().allocate(bytes, Long.BYTES);
  }

  @Override
  public void freePinned(MemorySegment pinned) {
    // The collector frees it.
  }

  @Override
  public synchronized void upload(long address, MemorySegment from) {
    memory.view(address, from.byteSize()).copyFrom(from);
  }

  @Override
  public synchronized void download(long address, MemorySegment to) {
    to.copyFrom(memory.view(address, to.byteSize()));
  }

  @Override
  public long stream(int number) {
    return 0;
  }

  @Override
  public void enqueueUpload(long stream, long address, MemorySegment pinned) {
    enqueue(_ -> upload(address, pinned));
  }

  @Override
  public void enqueueDownload(long stream, long address, MemorySegment pinned) {
    enqueue(_ -> download(address, pinned));
  }

  @Override
  public void enqueueClear(long stream, long address, long bytes) {
    enqueue(_ -> memory.view(address, bytes).fill((byte) 0));
  }

  private void enqueue(Consumer<Runnable> command) {
    waiting.computeIfAbsent(Thread.currentThread(), _ -> new ArrayDeque<>()).add(command);
  }

  @Override
  public long newEvent() {
    return 0;
  }

  @Override
  public void freeEvent(long event) {
    // Waiting for any event does all of the thread's commands, so events need no state.
  }

  @Override
  public void record(long event, long stream) {
    // As for freeEvent.
  }

  @Override
  public synchronized void await(long event, List<Long> stops, BooleanSupplier isCancelled) {
    Runnable poll =
        () -> {
          if (isCancelled.getAsBoolean()) {
            stops.forEach(stop -> memory.write(stop, Integer.BYTES, Abi.CANCELLED));
          }
        };
    Objects.requireNonNullElseGet(
            waiting.remove(Thread.currentThread()), ArrayDeque<Consumer<Runnable>>::new)
        .forEach(command -> command.accept(poll));
  }

  @Override
  public boolean isLost() {
    return false;
  }

  @Override
  public void abandon() {
    // It is never lost.
  }
}
