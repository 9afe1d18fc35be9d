package dev.chiaro.internal.optix.driver;

import java.lang.foreign.MemorySegment;
import org.lwjgl.system.ffm.FFMName;

/**
 * The part of the CUDA driver API in use. Each function gives a {@code CUresult}, 0 for success.
 */
public interface Cuda {
  String LIBRARY = "libcuda.so.1";

  int NOT_READY = 600;
  int JIT_ERROR_LOG_BUFFER = 5;
  int JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6;
  int STREAM_NON_BLOCKING = 1;

  int cuGetErrorName(int error, MemorySegment name);

  int cuGetErrorString(int error, MemorySegment text);

  int cuInit(int flags);

  int cuDeviceGet(MemorySegment device, int ordinal);

  int cuDeviceGetName(MemorySegment name, int length, int device);

  int cuDevicePrimaryCtxRetain(MemorySegment context, int device);

  int cuCtxSetCurrent(long context);

  int cuModuleLoadDataEx(
      MemorySegment module,
      MemorySegment image,
      int count,
      MemorySegment options,
      MemorySegment values);

  int cuModuleGetFunction(MemorySegment function, long module, MemorySegment name);

  int cuModuleUnload(long module);

  @FFMName("cuMemAlloc_v2")
  int cuMemAlloc(MemorySegment address, long bytes);

  @FFMName("cuMemAllocHost_v2")
  int cuMemAllocHost(MemorySegment address, long bytes);

  @FFMName("cuMemFree_v2")
  int cuMemFree(long address);

  @FFMName("cuMemsetD8_v2")
  int cuMemsetD8(long address, byte value, long bytes);

  @FFMName("cuMemcpyHtoD_v2")
  int cuMemcpyHtoD(long to, MemorySegment from, long bytes);

  @FFMName("cuMemcpyHtoDAsync_v2")
  int cuMemcpyHtoDAsync(long to, MemorySegment from, long bytes, long stream);

  @FFMName("cuMemcpyDtoH_v2")
  int cuMemcpyDtoH(MemorySegment to, long from, long bytes);

  int cuStreamCreate(MemorySegment stream, int flags);

  int cuStreamQuery(long stream);

  int cuStreamSynchronize(long stream);

  int cuLaunchKernel(
      long function,
      int gridX,
      int gridY,
      int gridZ,
      int blockX,
      int blockY,
      int blockZ,
      int sharedBytes,
      long stream,
      MemorySegment parameters,
      long extra);
}
