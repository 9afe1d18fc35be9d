package dev.chiaro.internal.optix.driver;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.ToIntFunction;

/** The primary context of the first GPU that the driver lists, and the checking of calls in it. */
final class CudaContext {
  private static final int LEAST_CAPABILITY = 75;

  final String name;
  final int processors;
  final long handle;
  private final Cuda cuda;
  private final int device;
  private volatile boolean isLost;

  /** Opens it, or throws a {@link DiagnosticException} that says why it cannot. */
  CudaContext(Libraries libraries) {
    cuda =
        NativeSupport.bind(
            Cuda.class, NativeSupport.open(libraries, Cuda.LIBRARY, "NVIDIA driver"));
    check("cuInit", cuda.cuInit(0));
    device = (int) create("cuDeviceGet", out -> cuda.cuDeviceGet(out, 0));
    int version = (int) create("cuDriverGetVersion", cuda::cuDriverGetVersion);
    int capability =
        10 * attribute(Cuda.COMPUTE_CAPABILITY_MAJOR) + attribute(Cuda.COMPUTE_CAPABILITY_MINOR);
    processors = attribute(Cuda.MULTIPROCESSOR_COUNT);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(256);
      check("cuDeviceGetName", cuda.cuDeviceGetName(text, (int) text.byteSize() - 1, device));
      name =
          "%s (sm_%d, CUDA %d.%d)"
              .formatted(text.getString(0), capability, version / 1000, version % 1000 / 10);
    }
    if (capability < LEAST_CAPABILITY) {
      throw new DiagnosticException(name + " is too old: it takes compute capability 7.5 or later");
    }
    handle = create("cuDevicePrimaryCtxRetain", out -> cuda.cuDevicePrimaryCtxRetain(out, device));
  }

  private int attribute(int which) {
    return (int)
        create("cuDeviceGetAttribute", out -> cuda.cuDeviceGetAttribute(out, which, device));
  }

  /** The driver, with the context current on this thread. */
  Cuda current() {
    check("cuCtxSetCurrent", cuda.cuCtxSetCurrent(handle));
    return cuda;
  }

  /** The same for cleaning up, which goes on whatever fails. */
  Cuda enter() {
    cuda.cuCtxSetCurrent(handle);
    return cuda;
  }

  boolean isLost() {
    return isLost;
  }

  /** Releasing alone would leave the fault in place for as long as a renderer holds the context. */
  void abandon() {
    cuda.cuDevicePrimaryCtxReset(device);
    cuda.cuDevicePrimaryCtxRelease(device);
  }

  /** Makes a call that writes a number, a handle or an address, and gives that. */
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
    if (Cuda.STICKY.contains(result)) {
      isLost = true;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment id = arena.allocate(JAVA_LONG);
      MemorySegment meaning = arena.allocate(JAVA_LONG);
      boolean known =
          cuda.cuGetErrorName(result, id) == 0 && cuda.cuGetErrorString(result, meaning) == 0;
      String error =
          known
              ? NativeSupport.text(id.get(JAVA_LONG, 0))
                  + " ("
                  + NativeSupport.text(meaning.get(JAVA_LONG, 0))
                  + ")"
              : "error " + result;
      throw NativeSupport.failure(call, error, log);
    }
  }
}
