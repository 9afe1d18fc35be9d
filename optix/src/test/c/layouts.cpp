// Prints what the bindings must agree with, from NVIDIA's own headers. ci/check-optix runs it.
#include <cuda.h>
#include <optix.h>
#include <optix_function_table.h>

#include <cstddef>
#include <cstdio>

#define SIZE(type) std::printf("size " #type " %zu\n", sizeof(type))
#define FIELD(type, field) std::printf("field " #type " " #field " %zu\n", offsetof(type, field))
#define SLOT(name) std::printf("slot " #name " %zu\n", offsetof(OptixFunctionTable, name) / sizeof(void *))
#define VALUE(name) std::printf("value " #name " %d\n", static_cast<int>(name))
#define TEXT(name) #name
#define SYMBOL(name) std::printf("symbol " #name " %s\n", TEXT(name))

namespace {

void print_structs() {
  SIZE(OptixDeviceContextOptions);
  FIELD(OptixDeviceContextOptions, logCallbackFunction);
  FIELD(OptixDeviceContextOptions, logCallbackData);
  FIELD(OptixDeviceContextOptions, logCallbackLevel);
  FIELD(OptixDeviceContextOptions, validationMode);
  SIZE(OptixModuleCompileOptions);
  FIELD(OptixModuleCompileOptions, maxRegisterCount);
  FIELD(OptixModuleCompileOptions, optLevel);
  FIELD(OptixModuleCompileOptions, debugLevel);
  FIELD(OptixModuleCompileOptions, boundValues);
  FIELD(OptixModuleCompileOptions, numBoundValues);
  FIELD(OptixModuleCompileOptions, numPayloadTypes);
  FIELD(OptixModuleCompileOptions, payloadTypes);
  SIZE(OptixPipelineCompileOptions);
  FIELD(OptixPipelineCompileOptions, usesMotionBlur);
  FIELD(OptixPipelineCompileOptions, traversableGraphFlags);
  FIELD(OptixPipelineCompileOptions, numPayloadValues);
  FIELD(OptixPipelineCompileOptions, numAttributeValues);
  FIELD(OptixPipelineCompileOptions, exceptionFlags);
  FIELD(OptixPipelineCompileOptions, pipelineLaunchParamsVariableName);
  FIELD(OptixPipelineCompileOptions, usesPrimitiveTypeFlags);
  FIELD(OptixPipelineCompileOptions, allowOpacityMicromaps);
  FIELD(OptixPipelineCompileOptions, allowClusteredGeometry);
  SIZE(OptixPipelineLinkOptions);
  FIELD(OptixPipelineLinkOptions, maxTraceDepth);
  SIZE(OptixProgramGroupDesc);
  FIELD(OptixProgramGroupDesc, kind);
  FIELD(OptixProgramGroupDesc, flags);
  FIELD(OptixProgramGroupDesc, raygen.module);
  FIELD(OptixProgramGroupDesc, raygen.entryFunctionName);
  FIELD(OptixProgramGroupDesc, miss.module);
  FIELD(OptixProgramGroupDesc, miss.entryFunctionName);
  FIELD(OptixProgramGroupDesc, callables.moduleDC);
  FIELD(OptixProgramGroupDesc, callables.entryFunctionNameDC);
  FIELD(OptixProgramGroupDesc, hitgroup.moduleCH);
  FIELD(OptixProgramGroupDesc, hitgroup.entryFunctionNameCH);
  FIELD(OptixProgramGroupDesc, hitgroup.moduleAH);
  FIELD(OptixProgramGroupDesc, hitgroup.entryFunctionNameAH);
  FIELD(OptixProgramGroupDesc, hitgroup.moduleIS);
  FIELD(OptixProgramGroupDesc, hitgroup.entryFunctionNameIS);
  SIZE(OptixProgramGroupOptions);
  FIELD(OptixProgramGroupOptions, payloadType);
  SIZE(OptixStackSizes);
  FIELD(OptixStackSizes, cssRG);
  FIELD(OptixStackSizes, cssMS);
  FIELD(OptixStackSizes, cssCH);
  FIELD(OptixStackSizes, cssAH);
  FIELD(OptixStackSizes, cssIS);
  FIELD(OptixStackSizes, cssCC);
  FIELD(OptixStackSizes, dssDC);
  SIZE(OptixAccelBuildOptions);
  FIELD(OptixAccelBuildOptions, buildFlags);
  FIELD(OptixAccelBuildOptions, operation);
  FIELD(OptixAccelBuildOptions, motionOptions);
  FIELD(OptixAccelBuildOptions, motionOptions.timeBegin);
  FIELD(OptixAccelBuildOptions, motionOptions.timeEnd);
  SIZE(OptixAccelBufferSizes);
  FIELD(OptixAccelBufferSizes, outputSizeInBytes);
  FIELD(OptixAccelBufferSizes, tempSizeInBytes);
  FIELD(OptixAccelBufferSizes, tempUpdateSizeInBytes);
  SIZE(OptixBuildInput);
  FIELD(OptixBuildInput, type);
  FIELD(OptixBuildInput, triangleArray.vertexBuffers);
  FIELD(OptixBuildInput, triangleArray.numVertices);
  FIELD(OptixBuildInput, triangleArray.vertexFormat);
  FIELD(OptixBuildInput, triangleArray.vertexStrideInBytes);
  FIELD(OptixBuildInput, triangleArray.indexBuffer);
  FIELD(OptixBuildInput, triangleArray.numIndexTriplets);
  FIELD(OptixBuildInput, triangleArray.indexFormat);
  FIELD(OptixBuildInput, triangleArray.indexStrideInBytes);
  FIELD(OptixBuildInput, triangleArray.preTransform);
  FIELD(OptixBuildInput, triangleArray.flags);
  FIELD(OptixBuildInput, triangleArray.numSbtRecords);
  SIZE(OptixShaderBindingTable);
  FIELD(OptixShaderBindingTable, raygenRecord);
  FIELD(OptixShaderBindingTable, exceptionRecord);
  FIELD(OptixShaderBindingTable, missRecordBase);
  FIELD(OptixShaderBindingTable, missRecordStrideInBytes);
  FIELD(OptixShaderBindingTable, missRecordCount);
  FIELD(OptixShaderBindingTable, hitgroupRecordBase);
  FIELD(OptixShaderBindingTable, hitgroupRecordStrideInBytes);
  FIELD(OptixShaderBindingTable, hitgroupRecordCount);
  FIELD(OptixShaderBindingTable, callablesRecordBase);
  FIELD(OptixShaderBindingTable, callablesRecordStrideInBytes);
  FIELD(OptixShaderBindingTable, callablesRecordCount);
}

void print_functions() {
  SIZE(OptixFunctionTable);
  SLOT(optixGetErrorName);
  SLOT(optixDeviceContextCreate);
  SLOT(optixDeviceContextDestroy);
  SLOT(optixModuleCreate);
  SLOT(optixModuleDestroy);
  SLOT(optixProgramGroupCreate);
  SLOT(optixProgramGroupDestroy);
  SLOT(optixProgramGroupGetStackSize);
  SLOT(optixPipelineCreate);
  SLOT(optixPipelineDestroy);
  SLOT(optixPipelineSetStackSize);
  SLOT(optixAccelComputeMemoryUsage);
  SLOT(optixAccelBuild);
  SLOT(optixSbtRecordPackHeader);
  SLOT(optixLaunch);
  SYMBOL(cuGetErrorName);
  SYMBOL(cuGetErrorString);
  SYMBOL(cuInit);
  SYMBOL(cuDeviceGet);
  SYMBOL(cuDeviceGetName);
  SYMBOL(cuDevicePrimaryCtxRetain);
  SYMBOL(cuDeviceGetAttribute);
  SYMBOL(cuDriverGetVersion);
  SYMBOL(cuDevicePrimaryCtxRelease);
  SYMBOL(cuDevicePrimaryCtxReset);
  SYMBOL(cuCtxSetCurrent);
  SYMBOL(cuModuleLoadDataEx);
  SYMBOL(cuModuleGetFunction);
  SYMBOL(cuModuleUnload);
  SYMBOL(cuMemAlloc);
  SYMBOL(cuMemAllocHost);
  SYMBOL(cuMemFree);
  SYMBOL(cuMemFreeHost);
  SYMBOL(cuMemGetInfo);
  SYMBOL(cuMemsetD8Async);
  SYMBOL(cuMemcpyHtoDAsync);
  SYMBOL(cuMemcpyDtoHAsync);
  SYMBOL(cuStreamCreate);
  SYMBOL(cuStreamWaitEvent);
  SYMBOL(cuEventCreate);
  SYMBOL(cuEventRecord);
  SYMBOL(cuEventQuery);
  SYMBOL(cuEventDestroy);
  SYMBOL(cuStreamSynchronize);
  SYMBOL(cuLaunchKernel);
}

void print_values() {
  VALUE(OPTIX_ABI_VERSION);
  VALUE(OPTIX_ERROR_UNSUPPORTED_ABI_VERSION);
  VALUE(OPTIX_PROGRAM_GROUP_KIND_RAYGEN);
  VALUE(OPTIX_PROGRAM_GROUP_KIND_MISS);
  VALUE(OPTIX_PROGRAM_GROUP_KIND_HITGROUP);
  VALUE(OPTIX_PROGRAM_GROUP_KIND_CALLABLES);
  VALUE(OPTIX_TRAVERSABLE_GRAPH_FLAG_ALLOW_SINGLE_GAS);
  VALUE(OPTIX_DEVICE_CONTEXT_VALIDATION_MODE_ALL);
  VALUE(OPTIX_PRIMITIVE_TYPE_FLAGS_TRIANGLE);
  VALUE(OPTIX_BUILD_INPUT_TYPE_TRIANGLES);
  VALUE(OPTIX_VERTEX_FORMAT_FLOAT3);
  VALUE(OPTIX_BUILD_OPERATION_BUILD);
  VALUE(OPTIX_BUILD_FLAG_PREFER_FAST_TRACE);
  VALUE(OPTIX_SBT_RECORD_HEADER_SIZE);
  VALUE(OPTIX_RAY_FLAG_TERMINATE_ON_FIRST_HIT);
  VALUE(CUDA_ERROR_OUT_OF_MEMORY);
  VALUE(CUDA_ERROR_NOT_READY);
  VALUE(CU_JIT_ERROR_LOG_BUFFER);
  VALUE(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
  VALUE(CU_STREAM_NON_BLOCKING);
  VALUE(CU_EVENT_DISABLE_TIMING);
  VALUE(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  VALUE(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
  VALUE(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
}

} // namespace

int main() {
  print_structs();
  print_functions();
  print_values();
}
