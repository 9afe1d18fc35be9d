package dev.chiaro.internal.optix.driver;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.optix.launch.Device;
import dev.chiaro.internal.optix.ptx.Abi;
import dev.chiaro.internal.optix.ptx.ProgramNames;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A program that the CUDA driver has compiled. */
final class CudaKernel implements Device.Loaded {
  private final CudaDevice device;
  private final long module;
  private final long function;

  CudaKernel(CudaDevice device, PtxProgram program) {
    this.device = device;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment out = arena.allocate(JAVA_LONG);
      MemorySegment log = arena.allocate(NativeSupport.LOG_BYTES + 1L);
      MemorySegment options =
          arena.allocateFrom(
              JAVA_INT, Cuda.JIT_ERROR_LOG_BUFFER, Cuda.JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
      MemorySegment values = arena.allocateFrom(JAVA_LONG, log.address(), NativeSupport.LOG_BYTES);
      int result =
          device
              .current()
              .cuModuleLoadDataEx(out, arena.allocateFrom(program.text()), 2, options, values);
      device.check("cuModuleLoadDataEx", result, log.getString(0));
      module = out.get(JAVA_LONG, 0);
      result =
          device.enter().cuModuleGetFunction(out, module, arena.allocateFrom(ProgramNames.KERNEL));
      if (result != 0) {
        unload();
      }
      device.check("cuModuleGetFunction", result);
      function = out.get(JAVA_LONG, 0);
    }
  }

  @Override
  public void launch(MemorySegment parameters, int count, long stop, CancelFlag cancellation) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment list = arena.allocateFrom(JAVA_LONG, parameters.address());
      int blocks = Math.ceilDiv(count, Abi.BLOCK);
      device.check(
          "cuLaunchKernel",
          device
              .current()
              .cuLaunchKernel(
                  function, blocks, 1, 1, Abi.BLOCK, 1, 1, 0, CudaDevice.DEFAULT_STREAM, list, 0));
      device.await(stop, cancellation);
    }
  }

  @Override
  public void unload() {
    device.enter().cuModuleUnload(module);
  }
}
