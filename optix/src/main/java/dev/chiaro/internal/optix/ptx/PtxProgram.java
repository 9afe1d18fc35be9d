package dev.chiaro.internal.optix.ptx;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.Outline;
import dev.chiaro.internal.optix.lower.DeviceModule;
import java.util.List;

/**
 * A module as PTX, with all that a host needs to launch it.
 *
 * @param strings those whose hashes stand in the code
 */
public record PtxProgram(
    String text,
    Api api,
    ProgramNames names,
    DeviceModule module,
    DeviceLayout layout,
    List<ByteString> strings) {
  /** What the oldest GPUs that CUDA 13 supports can run. Drivers compile it for newer ones. */
  static final String TARGET = "\n.version 7.0\n.target sm_75\n.address_size 64\n\n";

  /**
   * Writes a scalar module that has been through a default pipeline.
   *
   * @throws DiagnosticException if it calls what cannot run on a GPU
   */
  public static PtxProgram of(IrModule source, Outline outline, Api api) {
    DeviceModule module = DeviceModule.of(source);
    DeviceLayout layout = new DeviceLayout(module);
    ProgramNames names = ProgramNames.of(outline);
    Symbols symbols = new Symbols();
    StringBuilder code = new StringBuilder(TARGET);
    code.append(
        FunctionWriter.writeAll(
            module.code(),
            layout,
            symbols,
            new StateSpaces(api == Api.OPTIX, layout.needsGroupBuffer()),
            null));
    Symbols.Callee body = symbols.callee(module.code().entry().name());
    if (api == Api.OPTIX) {
      code.append(new Callables(layout, body).write(names));
    }
    code.append(new LaunchKernel(api, names, layout, body, !module.closures().isEmpty()).write());
    code.insert(0, Manifest.of(module, layout, outline, symbols.strings()));
    return new PtxProgram(code.toString(), api, names, module, layout, symbols.strings());
  }

  public Launchable launchable() {
    return switch (api) {
      case CUDA -> new Launchable.CudaEntry(text, ProgramNames.KERNEL);
      case OPTIX ->
          new Launchable.Pipeline(
              text,
              names.rayGeneration(),
              names.parameters(),
              names.miss(),
              null,
              names.callables());
    };
  }
}
