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
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** OptiX's function table, and its context on the device. Both last until the device is lost. */
final class OptixContext {
  final Optix api;
  final long handle;
  private final MemorySegment table = Arena.global().allocate(Optix.TABLE_BYTES, Long.BYTES);

  /** The errors that OptiX has logged, from any of its threads, since the last call ended. */
  private final Queue<String> logged = new ConcurrentLinkedQueue<>();

  private final @Nullable Consumer<String> validationLog;

  OptixContext(Libraries libraries, long cudaContext, @Nullable Consumer<String> validationLog) {
    this.validationLog = validationLog;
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
              .with("logCallbackLevel", validationLog == null ? Optix.LOG_ERRORS : Optix.LOG_ALL)
              .with("validationMode", validationLog == null ? 0 : Optix.VALIDATE_ALL)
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
    if (level <= Optix.LOG_ERRORS) {
      logged.add(NativeSupport.text(message));
    }
    if (validationLog != null) {
      try {
        validationLog.accept(
            "OptiX ["
                + NativeSupport.text(tag)
                + "]: "
                + NativeSupport.text(message).stripTrailing());
      } catch (RuntimeException e) {
        // An exception that left an upcall would end the process.
        logged.add("the log could not be passed on: " + e);
      }
    }
  }

  /** Destroys the context, with all its modules and pipelines. */
  void destroy() {
    api.destroy(function(Optix.Slot.DEVICE_CONTEXT_DESTROY), handle);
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
