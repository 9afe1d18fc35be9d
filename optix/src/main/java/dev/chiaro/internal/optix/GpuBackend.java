package dev.chiaro.internal.optix;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.ir.exec.Outline;
import dev.chiaro.internal.optix.launch.GpuExecutable;
import dev.chiaro.internal.optix.launch.SharedDevice;
import dev.chiaro.internal.optix.ptx.Api;
import java.util.function.Supplier;

/** Runs modules as PTX on a device. */
public record GpuBackend(SharedDevice device, Api api) implements Engine {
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
}
