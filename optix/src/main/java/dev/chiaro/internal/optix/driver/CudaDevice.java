package dev.chiaro.internal.optix.driver;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.Tier;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.optix.device.Device;
import dev.chiaro.internal.optix.ptx.Abi;
import dev.chiaro.internal.optix.ptx.Launchable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A GPU, through NVIDIA's driver. */
public final class CudaDevice implements Device {
  private static final int SLICE = 1 << 18;
  private static final int THREADS_FOR_A_PROCESSOR = 1024;

  /**
   * The driver maps streams to eight queues. With more, the one that cancels could wait behind the
   * kernel that it is to stop.
   */
  private static final int STREAMS = 4;

  private static final long LONGEST_PAUSE_NANOSECONDS = 1_000_000;

  /** The pause between polls is this part of the time so far, which bounds what polling loses. */
  private static final int PAUSE_SHARE = 64;

  /** The shortest pause that a thread can take. Until one that long is due, it spins. */
  private static final long SHORTEST_PAUSE_NANOSECONDS = 50_000;

  final CudaContext context;

  /** For cancelling, and for the copies that a thread waits for. No shader runs in it. */
  final long sideStream;

  private final Libraries libraries;
  private final @Nullable Consumer<String> validationLog;
  private final long[] streams = new long[STREAMS];
  private final MemorySegment cancelled;
  private @Nullable OptixContext optix;

  /**
   * Opens the device, or throws a {@link DiagnosticException} that says why it cannot.
   *
   * @param validationLog if given, OptiX runs in its validation mode and this takes all its log
   */
  public CudaDevice(Libraries libraries, @Nullable Consumer<String> validationLog) {
    this.libraries = libraries;
    this.validationLog = validationLog;
    context = new CudaContext(libraries);
    sideStream = newStream();
    Arrays.setAll(streams, _ -> newStream());
    cancelled = allocatePinned(Integer.BYTES);
    cancelled.set(JAVA_INT, 0, Abi.CANCELLED);
  }

  private long newStream() {
    return context.create(
        "cuStreamCreate", out -> context.current().cuStreamCreate(out, Cuda.STREAM_NON_BLOCKING));
  }

  @Override
  public Traits traits() {
    return new Traits(context.name, Tier.GPU, SLICE, THREADS_FOR_A_PROCESSOR * context.processors);
  }

  @Override
  public long freeBytes() {
    try (Arena arena = Arena.ofConfined()) {
      return context.create(
          "cuMemGetInfo", out -> context.current().cuMemGetInfo(out, arena.allocate(JAVA_LONG)));
    }
  }

  @Override
  public Program load(Launchable code) {
    return switch (code) {
      case Launchable.CudaEntry entry -> new CudaKernel(context, entry);
      case Launchable.Pipeline pipeline -> new OptixPipeline(this, optix(), pipeline);
    };
  }

  @Override
  public Triangles build(MemorySegment corners) {
    return OptixTriangles.build(this, optix(), corners);
  }

  private OptixContext optix() {
    var _ = context.current();
    if (optix == null) {
      optix = new OptixContext(libraries, context.handle, validationLog);
    }
    return optix;
  }

  @Override
  public long allocate(long bytes) {
    return context.create(
        "cuMemAlloc",
        out -> {
          int result = context.current().cuMemAlloc(out, bytes);
          if (result == Cuda.OUT_OF_MEMORY) {
            throw new DiagnosticException(
                "the GPU is out of memory: %d MiB more are needed, and %d MiB are free"
                    .formatted(Math.ceilDiv(bytes, 1 << 20), freeBytes() >> 20));
          }
          return result;
        });
  }

  @Override
  public void free(long address) {
    context.enter().cuMemFree(address);
  }

  @Override
  public MemorySegment allocatePinned(long bytes) {
    return NativeSupport.at(
        context.create("cuMemAllocHost", out -> context.current().cuMemAllocHost(out, bytes)),
        bytes);
  }

  @Override
  public void freePinned(MemorySegment memory) {
    context.enter().cuMemFreeHost(memory);
  }

  @Override
  public void upload(long address, MemorySegment from) {
    enqueueUpload(sideStream, address, from);
    awaitSideStream();
  }

  @Override
  public void download(long address, MemorySegment to) {
    enqueueDownload(sideStream, address, to);
    awaitSideStream();
  }

  void awaitSideStream() {
    context.check("cuStreamSynchronize", context.current().cuStreamSynchronize(sideStream));
  }

  @Override
  public long stream(int number) {
    return streams[number % STREAMS];
  }

  @Override
  public void enqueueUpload(long stream, long address, MemorySegment pinned) {
    context.check(
        "cuMemcpyHtoDAsync",
        context.current().cuMemcpyHtoDAsync(address, pinned, pinned.byteSize(), stream));
  }

  @Override
  public void enqueueDownload(long stream, long address, MemorySegment pinned) {
    context.check(
        "cuMemcpyDtoHAsync",
        context.current().cuMemcpyDtoHAsync(pinned, address, pinned.byteSize(), stream));
  }

  @Override
  public void enqueueClear(long stream, long address, long bytes) {
    context.check(
        "cuMemsetD8Async", context.current().cuMemsetD8Async(address, (byte) 0, bytes, stream));
  }

  @Override
  public long newEvent() {
    return context.create(
        "cuEventCreate", out -> context.current().cuEventCreate(out, Cuda.EVENT_DISABLE_TIMING));
  }

  @Override
  public void freeEvent(long event) {
    context.enter().cuEventDestroy(event);
  }

  @Override
  public void record(long event, long stream) {
    context.check("cuEventRecord", context.current().cuEventRecord(event, stream));
  }

  @Override
  public void await(long event, List<Long> stops, BooleanSupplier isCancelled) {
    long start = System.nanoTime();
    Cuda cuda = context.current();
    int status;
    while ((status = cuda.cuEventQuery(event)) == Cuda.NOT_READY) {
      if (isCancelled.getAsBoolean()) {
        // A launch that has not begun will clear its word, so this is written on each turn.
        stops.forEach(stop -> upload(stop, cancelled));
      }
      long pause = (System.nanoTime() - start) / PAUSE_SHARE;
      if (pause >= SHORTEST_PAUSE_NANOSECONDS) {
        LockSupport.parkNanos(Math.min(pause, LONGEST_PAUSE_NANOSECONDS));
      }
    }
    context.check("the kernel", status);
  }

  @Override
  public boolean isLost() {
    return context.isLost();
  }

  @Override
  public void abandon() {
    if (optix != null) {
      var _ = context.enter();
      optix.destroy();
    }
    context.abandon();
  }
}
