package dev.chiaro.internal.optix.driver;

import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.lwjgl.system.ffm.FFMName;

/**
 * The part of the CUDA driver API in use. Each function gives a {@code CUresult}, 0 for success.
 */
public interface Cuda {
  String LIBRARY = "libcuda.so.1";

  int OUT_OF_MEMORY = 2;
  int NOT_READY = 600;
  int JIT_ERROR_LOG_BUFFER = 5;
  int JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6;
  int STREAM_NON_BLOCKING = 1;
  int EVENT_DISABLE_TIMING = 2;
  int MULTIPROCESSOR_COUNT = 16;
  int COMPUTE_CAPABILITY_MAJOR = 75;
  int COMPUTE_CAPABILITY_MINOR = 76;

  /** After these errors every call fails, until the context has been destroyed. */
  Set<Integer> STICKY =
      Set.of(214, 220, 226, 700, 702, 709, 710, 714, 715, 716, 717, 718, 719, 721, 911);

  int cuGetErrorName(int error, MemorySegment name);

  int cuGetErrorString(int error, MemorySegment text);

  int cuInit(int flags);

  int cuDeviceGet(MemorySegment device, int ordinal);

  int cuDeviceGetName(MemorySegment name, int length, int device);

  int cuDevicePrimaryCtxRetain(MemorySegment context, int device);

  int cuDeviceGetAttribute(MemorySegment value, int attribute, int device);

  int cuDriverGetVersion(MemorySegment version);

  @FFMName("cuDevicePrimaryCtxRelease_v2")
  int cuDevicePrimaryCtxRelease(int device);

  @FFMName("cuDevicePrimaryCtxReset_v2")
  int cuDevicePrimaryCtxReset(int device);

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

  int cuMemFreeHost(MemorySegment memory);

  @FFMName("cuMemGetInfo_v2")
  int cuMemGetInfo(MemorySegment free, MemorySegment total);

  int cuMemsetD8Async(long address, byte value, long bytes, long stream);

  @FFMName("cuMemcpyHtoDAsync_v2")
  int cuMemcpyHtoDAsync(long to, MemorySegment from, long bytes, long stream);

  @FFMName("cuMemcpyDtoHAsync_v2")
  int cuMemcpyDtoHAsync(MemorySegment to, long from, long bytes, long stream);

  int cuStreamCreate(MemorySegment stream, int flags);

  int cuStreamWaitEvent(long stream, long event, int flags);

  int cuEventCreate(MemorySegment event, int flags);

  int cuEventRecord(long event, long stream);

  int cuEventQuery(long event);

  @FFMName("cuEventDestroy_v2")
  int cuEventDestroy(long event);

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
