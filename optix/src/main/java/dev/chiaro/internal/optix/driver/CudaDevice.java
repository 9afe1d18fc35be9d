package dev.chiaro.internal.optix.driver;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.Tier;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.optix.launch.Device;
import dev.chiaro.internal.optix.ptx.Abi;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The first GPU that the driver lists, through its primary context. */
public final class CudaDevice implements Device {
  /** Copies and kernels all go here, so they run in order. */
  static final long DEFAULT_STREAM = 0;

  private static final long LONGEST_PAUSE_NANOSECONDS = 1_000_000;

  /** The pause between polls is this part of the time so far, which bounds what polling loses. */
  private static final int PAUSE_SHARE = 64;

  /** The shortest pause that a thread can take. Until one that long is due, it spins. */
  private static final long SHORTEST_PAUSE_NANOSECONDS = 50_000;

  private final Libraries libraries;
  private final Cuda cuda;
  private final String name;
  private final long context;

  /** A stream that does not wait for the default one, and pinned memory to copy on it. */
  private final long cancelling;

  private final MemorySegment cancelled;
  private @Nullable OptixContext optix;

  /** Opens the device, or throws a {@link DiagnosticException} that says why it cannot. */
  public CudaDevice(Libraries libraries) {
    this.libraries = libraries;
    cuda =
        NativeSupport.bind(
            Cuda.class, NativeSupport.open(libraries, Cuda.LIBRARY, "NVIDIA driver"));
    check("cuInit", cuda.cuInit(0));
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment out = arena.allocate(JAVA_LONG);
      check("cuDeviceGet", cuda.cuDeviceGet(out, 0));
      int device = out.get(JAVA_INT, 0);
      MemorySegment text = arena.allocate(256);
      check("cuDeviceGetName", cuda.cuDeviceGetName(text, (int) text.byteSize() - 1, device));
      name = text.getString(0);
      check("cuDevicePrimaryCtxRetain", cuda.cuDevicePrimaryCtxRetain(out, device));
      context = out.get(JAVA_LONG, 0);
    }
    cancelling =
        create("cuStreamCreate", out -> current().cuStreamCreate(out, Cuda.STREAM_NON_BLOCKING));
    cancelled =
        NativeSupport.at(
            create("cuMemAllocHost", out -> current().cuMemAllocHost(out, Integer.BYTES)),
            Integer.BYTES);
    cancelled.set(JAVA_INT, 0, Abi.CANCELLED);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Tier tier() {
    return Tier.GPU;
  }

  @Override
  public int batchSize() {
    return 1 << 18;
  }

  @Override
  public Loaded load(PtxProgram program) {
    if (program.api() == Api.CUDA) {
      return new CudaKernel(this, program);
    }
    current();
    if (optix == null) {
      optix = new OptixContext(libraries, context);
    }
    return new OptixPipeline(this, optix, program);
  }

  @Override
  public long allocate(long bytes) {
    return create("cuMemAlloc", out -> current().cuMemAlloc(out, bytes));
  }

  /** Freeing fails only after a fault that was reported already, and must not hide that one. */
  @Override
  public void free(long address) {
    enter();
    cuda.cuMemFree(address);
  }

  @Override
  public void clear(long address, long bytes) {
    check("cuMemsetD8", current().cuMemsetD8(address, (byte) 0, bytes));
  }

  @Override
  public void upload(long address, MemorySegment from) {
    check("cuMemcpyHtoD", current().cuMemcpyHtoD(address, from, from.byteSize()));
  }

  @Override
  public void download(long address, MemorySegment to) {
    check("cuMemcpyDtoH", current().cuMemcpyDtoH(to, address, to.byteSize()));
  }

  /** Waits for the launch on the default stream, and stops it if it is cancelled meanwhile. */
  void await(long stop, CancelFlag cancellation) {
    long start = System.nanoTime();
    int status;
    while ((status = current().cuStreamQuery(DEFAULT_STREAM)) == Cuda.NOT_READY) {
      if (cancellation.isCancelled()) {
        check(
            "cuMemcpyHtoDAsync",
            cuda.cuMemcpyHtoDAsync(stop, cancelled, Integer.BYTES, cancelling));
        check("cuStreamSynchronize", cuda.cuStreamSynchronize(cancelling));
      }
      long pause = (System.nanoTime() - start) / PAUSE_SHARE;
      if (pause >= SHORTEST_PAUSE_NANOSECONDS) {
        LockSupport.parkNanos(Math.min(pause, LONGEST_PAUSE_NANOSECONDS));
      }
    }
    check("the kernel", status);
  }

  /** The driver, with the context current on this thread. */
  Cuda current() {
    check("cuCtxSetCurrent", cuda.cuCtxSetCurrent(context));
    return cuda;
  }

  /** The same for cleaning up, which goes on whatever fails. */
  Cuda enter() {
    cuda.cuCtxSetCurrent(context);
    return cuda;
  }

  /** Makes a call that writes a handle or an address, and gives that. */
  long create(String call, ToIntFunction<MemorySegment> function) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment out = arena.allocate(JAVA_LONG);
      check(call, function.applyAsInt(out));
      return out.get(JAVA_LONG, 0);
    }
  }

  void check(String call, int result) {
    check(call, result, "");
  }

  void check(String call, int result, String log) {
    if (result == 0) {
      return;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment name = arena.allocate(JAVA_LONG);
      MemorySegment meaning = arena.allocate(JAVA_LONG);
      boolean known =
          cuda.cuGetErrorName(result, name) == 0 && cuda.cuGetErrorString(result, meaning) == 0;
      String error =
          known
              ? NativeSupport.text(name.get(JAVA_LONG, 0))
                  + " ("
                  + NativeSupport.text(meaning.get(JAVA_LONG, 0))
                  + ")"
              : "error " + result;
      throw NativeSupport.failure(call, error, log);
    }
  }
}
