package dev.chiaro.internal.optix.driver;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** OptiX's function table, and its context on the device. Both last for the process. */
final class OptixContext {
  final Optix api;
  final long handle;
  private final MemorySegment table = Arena.global().allocate(Optix.TABLE_BYTES, Long.BYTES);

  /** The errors that OptiX has logged, from any of its threads, since the last call ended. */
  private final Queue<String> logged = new ConcurrentLinkedQueue<>();

  OptixContext(Libraries libraries, long cudaContext) {
    SymbolLookup library =
        NativeSupport.open(libraries, Optix.LIBRARY, "OptiX in its NVIDIA driver");
    api = NativeSupport.bind(Optix.class, library);
    MemorySegment query =
        library
            .find(Optix.QUERY)
            .orElseThrow(() -> new DiagnosticException(Optix.LIBRARY + " lacks " + Optix.QUERY));
    int result = api.queryFunctionTable(query, Optix.ABI, 0, 0, 0, table, table.byteSize());
    if (result != 0) {
      throw NativeSupport.failure(
          Optix.QUERY,
          result == Optix.UNSUPPORTED_ABI
              ? "OPTIX_ERROR_UNSUPPORTED_ABI_VERSION (OptiX 9.0 needs driver 570 or later)"
              : "error " + result,
          "");
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment options =
          OptixStruct.DEVICE_CONTEXT_OPTIONS
              .in(arena)
              .with("logCallbackFunction", logCallback().address())
              .with("logCallbackLevel", Optix.LOG_ERRORS)
              .memory();
      MemorySegment out = arena.allocate(JAVA_LONG);
      call(
          Optix.Slot.DEVICE_CONTEXT_CREATE,
          function -> api.deviceContextCreate(function, cudaContext, options, out));
      handle = out.get(JAVA_LONG, 0);
    }
  }

  @SuppressWarnings("restricted")
  private MemorySegment logCallback() {
    FunctionDescriptor signature =
        FunctionDescriptor.ofVoid(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    try {
      MethodHandle log = MethodHandles.lookup().bind(this, "log", signature.toMethodType());
      return java.lang.foreign.Linker.nativeLinker().upcallStub(log, signature, Arena.global());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("no log method", e);
    }
  }

  @SuppressWarnings("unused") // OptiX calls it.
  private void log(int level, long tag, long message, long data) {
    logged.add(NativeSupport.text(message));
  }

  MemorySegment function(Optix.Slot slot) {
    return table.getAtIndex(ValueLayout.ADDRESS, slot.index);
  }

  void call(Optix.Slot slot, ToIntFunction<MemorySegment> call) {
    call(slot, call, () -> "");
  }

  /**
   * Makes a call, which is given the function's address, and reports its failure with both logs.
   */
  void call(Optix.Slot slot, ToIntFunction<MemorySegment> call, Supplier<String> ownLog) {
    logged.clear();
    int result = call.applyAsInt(function(slot));
    if (result != 0) {
      Set<String> log = new LinkedHashSet<>(logged);
      log.add(ownLog.get());
      throw NativeSupport.failure(
          slot.function,
          NativeSupport.text(api.getErrorName(function(Optix.Slot.GET_ERROR_NAME), result)),
          String.join("\n", log));
    }
  }
}
