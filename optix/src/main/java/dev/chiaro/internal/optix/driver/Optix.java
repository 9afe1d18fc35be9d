package dev.chiaro.internal.optix.driver;

import java.lang.foreign.MemorySegment;
import org.lwjgl.system.ffm.FFMFunctionAddress;

/**
 * The part of OptiX 9.0 in use. Each method takes the address that the function table has in its
 * slot, and gives an {@code OptixResult}, 0 for success.
 */
@FFMFunctionAddress
public interface Optix {
  String LIBRARY = "libnvoptix.so.1";
  String QUERY = "optixQueryFunctionTable";
  int ABI = 105;
  int TABLE_BYTES = 416;
  int UNSUPPORTED_ABI = 7801;

  int KIND_RAY_GENERATION = 0x2421;
  int KIND_MISS = 0x2422;
  int KIND_HIT_GROUP = 0x2424;
  int KIND_CALLABLES = 0x2425;
  int ALLOW_SINGLE_GAS = 1;
  int LOG_ERRORS = 2;
  int LOG_ALL = 4;
  int VALIDATE_ALL = -1;
  int PRIMITIVE_TRIANGLES = 1 << 31;
  int INPUT_TRIANGLES = 0x2141;
  int VERTEX_FLOAT3 = 0x2121;
  int OPERATION_BUILD = 0x2161;
  int PREFER_FAST_TRACE = 4;

  /** The size of a binding table's record that has a header alone. */
  int RECORD_BYTES = 32;

  /** The functions' places in the table. */
  enum Slot {
    GET_ERROR_NAME("optixGetErrorName", 0),
    DEVICE_CONTEXT_CREATE("optixDeviceContextCreate", 2),
    DEVICE_CONTEXT_DESTROY("optixDeviceContextDestroy", 3),
    MODULE_CREATE("optixModuleCreate", 12),
    MODULE_DESTROY("optixModuleDestroy", 15),
    PROGRAM_GROUP_CREATE("optixProgramGroupCreate", 18),
    PROGRAM_GROUP_DESTROY("optixProgramGroupDestroy", 19),
    PROGRAM_GROUP_GET_STACK_SIZE("optixProgramGroupGetStackSize", 20),
    PIPELINE_CREATE("optixPipelineCreate", 21),
    PIPELINE_DESTROY("optixPipelineDestroy", 22),
    PIPELINE_SET_STACK_SIZE("optixPipelineSetStackSize", 23),
    ACCEL_COMPUTE_MEMORY_USAGE("optixAccelComputeMemoryUsage", 24),
    ACCEL_BUILD("optixAccelBuild", 25),
    SBT_RECORD_PACK_HEADER("optixSbtRecordPackHeader", 40),
    LAUNCH("optixLaunch", 41);

    public final String function;
    public final int index;

    Slot(String function, int index) {
      this.function = function;
      this.index = index;
    }
  }

  int queryFunctionTable(
      MemorySegment function,
      int abi,
      int options,
      long keys,
      long values,
      MemorySegment table,
      long bytes);

  long getErrorName(MemorySegment function, int result);

  int deviceContextCreate(
      MemorySegment function, long cudaContext, MemorySegment options, MemorySegment context);

  int moduleCreate(
      MemorySegment function,
      long context,
      MemorySegment moduleOptions,
      MemorySegment pipelineOptions,
      MemorySegment input,
      long inputBytes,
      MemorySegment log,
      MemorySegment logBytes,
      MemorySegment module);

  int programGroupCreate(
      MemorySegment function,
      long context,
      MemorySegment descriptions,
      int count,
      MemorySegment options,
      MemorySegment log,
      MemorySegment logBytes,
      MemorySegment groups);

  int pipelineCreate(
      MemorySegment function,
      long context,
      MemorySegment pipelineOptions,
      MemorySegment linkOptions,
      MemorySegment groups,
      int count,
      MemorySegment log,
      MemorySegment logBytes,
      MemorySegment pipeline);

  int programGroupGetStackSize(
      MemorySegment function, long group, MemorySegment sizes, long pipeline);

  int pipelineSetStackSize(
      MemorySegment function,
      long pipeline,
      int directFromTraversal,
      int directFromState,
      int continuation,
      int graphDepth);

  int accelComputeMemoryUsage(
      MemorySegment function,
      long context,
      MemorySegment options,
      MemorySegment inputs,
      int count,
      MemorySegment sizes);

  int accelBuild(
      MemorySegment function,
      long context,
      long stream,
      MemorySegment options,
      MemorySegment inputs,
      int count,
      long scratch,
      long scratchBytes,
      long output,
      long outputBytes,
      MemorySegment handle,
      long emitted,
      int emittedCount);

  /** Destroys a context, a module, a program group or a pipeline. */
  int destroy(MemorySegment function, long object);

  int sbtRecordPackHeader(MemorySegment function, long group, MemorySegment header);

  int launch(
      MemorySegment function,
      long pipeline,
      long stream,
      long parameters,
      long parameterBytes,
      MemorySegment bindingTable,
      int width,
      int height,
      int depth);
}
