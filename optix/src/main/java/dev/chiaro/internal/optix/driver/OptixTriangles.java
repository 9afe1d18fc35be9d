package dev.chiaro.internal.optix.driver;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.internal.optix.device.Device;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Builds OptiX's acceleration structure over triangles, which keep their numbers in it. */
final class OptixTriangles {
  private static final int VERTEX_BYTES = 3 * Float.BYTES;

  private OptixTriangles() {}

  static Device.Triangles build(CudaDevice device, OptixContext context, MemorySegment corners) {
    List<Long> allocations = new ArrayList<>();
    try (Arena arena = Arena.ofConfined()) {
      allocations.add(device.allocate(corners.byteSize()));
      device.upload(allocations.getLast(), corners);
      MemorySegment options =
          OptixStruct.ACCEL_BUILD_OPTIONS
              .in(arena)
              .with("buildFlags", Optix.PREFER_FAST_TRACE)
              .with("operation", Optix.OPERATION_BUILD)
              .memory();
      MemorySegment input =
          OptixStruct.BUILD_INPUT
              .in(arena)
              .with("type", Optix.INPUT_TRIANGLES)
              .with("vertexBuffers", arena.allocateFrom(JAVA_LONG, allocations.getLast()).address())
              .with("numVertices", corners.byteSize() / VERTEX_BYTES)
              .with("vertexFormat", Optix.VERTEX_FLOAT3)
              .with("vertexStrideInBytes", VERTEX_BYTES)
              .with("flags", arena.allocate(JAVA_INT).address())
              .with("numSbtRecords", 1)
              .memory();
      OptixStruct.Value sizes = OptixStruct.ACCEL_BUFFER_SIZES.in(arena);
      context.call(
          Optix.Slot.ACCEL_COMPUTE_MEMORY_USAGE,
          function ->
              context.api.accelComputeMemoryUsage(
                  function, context.handle, options, input, 1, sizes.memory()));
      long scratchBytes = sizes.get("tempSizeInBytes");
      long outputBytes = sizes.get("outputSizeInBytes");
      allocations.add(device.allocate(Math.max(scratchBytes, 1)));
      allocations.add(device.allocate(outputBytes));
      MemorySegment handle = arena.allocate(JAVA_LONG);
      context.call(
          Optix.Slot.ACCEL_BUILD,
          function ->
              context.api.accelBuild(
                  function,
                  context.handle,
                  device.sideStream,
                  options,
                  input,
                  1,
                  allocations.get(1),
                  scratchBytes,
                  allocations.get(2),
                  outputBytes,
                  handle,
                  0,
                  0));
      device.awaitSideStream();
      return new Device.Triangles(handle.get(JAVA_LONG, 0), allocations.removeLast());
    } finally {
      allocations.forEach(device::free);
    }
  }
}
