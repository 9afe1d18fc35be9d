package dev.chiaro.internal.optix;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.Outline;
import dev.chiaro.internal.optix.device.HostAllocation;
import dev.chiaro.internal.optix.device.SharedDevice;
import dev.chiaro.internal.optix.launch.GpuExecutable;
import dev.chiaro.internal.optix.launch.KernelRunner;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.runtime.backend.DeviceEngine;
import dev.chiaro.internal.runtime.backend.DeviceProgram;
import java.util.function.Supplier;

/** Runs modules as PTX on a device. */
public record GpuBackend(SharedDevice device, Api api) implements DeviceEngine {
  /**
   * The back end on the process's device.
   *
   * @throws DiagnosticException if there is no driver or no GPU
   */
  public static GpuBackend of(Api api) {
    return new GpuBackend(Devices.chosen(), api);
  }

  @Override
  public boolean callsServices() {
    return false;
  }

  @Override
  public Executable compile(IrModule module) {
    return compile(module, () -> Outline.NONE);
  }

  @Override
  public Executable compile(IrModule module, Supplier<Outline> outline) {
    return new GpuExecutable(device, module, outline.get(), api);
  }

  @Override
  public Allocation allocate(long bytes) {
    return new HostAllocation(device, bytes);
  }

  @Override
  public DeviceProgram.Runner load(DeviceProgram program, Linker linker, CancelFlag cancellation) {
    return new KernelRunner(device, program, api, linker, cancellation);
  }
}
