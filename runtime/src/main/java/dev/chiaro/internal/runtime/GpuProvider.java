package dev.chiaro.internal.runtime;

import dev.chiaro.Tier;
import dev.chiaro.internal.ir.exec.Backend;

/** The GPU back ends, which lie in a later module and are found with a service loader. */
public interface GpuProvider {
  /** Opens the device, or throws a {@code DiagnosticException} that says why it cannot. */
  Backend backend(boolean throughOptix);

  /** Whether that device is a GPU or the emulator. */
  Tier tier();
}
