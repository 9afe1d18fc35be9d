package dev.chiaro.internal.optix.launch;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.optix.device.Device;
import dev.chiaro.internal.optix.device.Tenant;
import dev.chiaro.internal.optix.ptx.KernelProgram;
import dev.chiaro.internal.runtime.backend.DeviceProgram;
import java.lang.foreign.MemorySegment;

/** What a rendering keeps on the device: its program, its shared block and its triangles. */
final class SceneTenant implements Tenant {
  private final KernelProgram code;
  private final MemorySegment block;
  private final MemorySegment corners;
  private final Tenant.OfProgram program;
  private long shared;
  private Device.Triangles triangles = Device.Triangles.NONE;

  SceneTenant(KernelProgram code, DeviceProgram source) {
    this.code = code;
    block = source.shared();
    corners = source.triangles();
    program = new Tenant.OfProgram(code.launchable());
  }

  Device.Program program() {
    return program.program();
  }

  long shared() {
    return shared;
  }

  /** The handle of the acceleration structure, which no ray hits if it is 0. */
  long triangles() {
    return triangles.handle();
  }

  @Override
  public void moveIn(Device device) {
    long needed = code.sharedBytes() + corners.byteSize();
    long free = device.freeBytes();
    if (needed > free) {
      throw new DiagnosticException(
          "the scene needs at least %d MiB on the GPU, which has %d MiB free"
              .formatted(Math.ceilDiv(needed, 1 << 20), free >> 20));
    }
    triangles = Device.Triangles.NONE;
    shared = device.allocate(code.sharedBytes());
    try {
      device.upload(shared, block.asSlice(0, Math.min(block.byteSize(), code.sharedBytes())));
      triangles = corners.byteSize() == 0 ? triangles : device.build(corners);
      program.moveIn(device);
    } catch (RuntimeException e) {
      freeData(device);
      throw e;
    }
  }

  @Override
  public void moveOut(Device device) {
    program.moveOut(device);
    freeData(device);
  }

  private void freeData(Device device) {
    device.free(shared);
    if (triangles.address() != 0) {
      device.free(triangles.address());
    }
  }
}
