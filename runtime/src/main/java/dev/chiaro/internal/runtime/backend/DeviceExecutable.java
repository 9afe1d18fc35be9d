package dev.chiaro.internal.runtime.backend;

import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.ir.exec.Linker;
import java.util.List;

/** A module that has been compiled for a GPU. */
public interface DeviceExecutable extends Executable {
  /** The roots that the host sees. */
  List<Root> roots();

  DeviceExecutor newDeviceExecutor(Linker linker, CancelFlag cancellation);
}
