package dev.chiaro.internal.optix.driver;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.internal.optix.device.Device;
import dev.chiaro.internal.optix.ptx.Abi;
import dev.chiaro.internal.optix.ptx.Launchable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A program that the CUDA driver has compiled. */
final class CudaKernel implements Device.Program {
  private final CudaContext context;
  private final long module;
  private final long function;

  CudaKernel(CudaContext context, Launchable.CudaEntry program) {
    this.context = context;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment out = arena.allocate(JAVA_LONG);
      MemorySegment log = arena.allocate(NativeSupport.LOG_BYTES + 1L);
      MemorySegment options =
          arena.allocateFrom(
              JAVA_INT, Cuda.JIT_ERROR_LOG_BUFFER, Cuda.JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
      MemorySegment values = arena.allocateFrom(JAVA_LONG, log.address(), NativeSupport.LOG_BYTES);
      int result =
          context
              .current()
              .cuModuleLoadDataEx(out, arena.allocateFrom(program.text()), 2, options, values);
      context.check("cuModuleLoadDataEx", result, log.getString(0));
      module = out.get(JAVA_LONG, 0);
      result = context.enter().cuModuleGetFunction(out, module, arena.allocateFrom(program.name()));
      if (result != 0) {
        unload();
      }
      context.check("cuModuleGetFunction", result);
      function = out.get(JAVA_LONG, 0);
    }
  }

  @Override
  public void launch(long stream, MemorySegment parameters, long copy, int threads) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment list = arena.allocateFrom(JAVA_LONG, parameters.address());
      int blocks = Math.ceilDiv(threads, Abi.BLOCK);
      context.check(
          "cuLaunchKernel",
          context
              .current()
              .cuLaunchKernel(function, blocks, 1, 1, Abi.BLOCK, 1, 1, 0, stream, list, 0));
    }
  }

  @Override
  public void unload() {
    context.enter().cuModuleUnload(module);
  }
}
