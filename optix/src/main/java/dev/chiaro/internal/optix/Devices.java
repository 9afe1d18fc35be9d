package dev.chiaro.internal.optix;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.optix.driver.CudaDevice;
import dev.chiaro.internal.optix.driver.Libraries;
import dev.chiaro.internal.optix.emulator.Emulator;
import dev.chiaro.internal.optix.launch.SharedDevice;
import org.jspecify.annotations.Nullable;

/** Opens the process's one device. The emulator runs only if {@code CHIARO_DEVICE} names it. */
public final class Devices {
  private static final String VARIABLE = "CHIARO_DEVICE";
  private static final String EMULATOR = "emulator";

  private static @Nullable SharedDevice chosen;

  private Devices() {}

  /**
   * The device.
   *
   * @throws DiagnosticException if there is no driver or no GPU
   */
  public static synchronized SharedDevice chosen() {
    if (chosen == null) {
      String setting = System.getenv().getOrDefault(VARIABLE, "");
      chosen =
          new SharedDevice(
              switch (setting) {
                case EMULATOR -> new Emulator();
                case "", "gpu" -> new CudaDevice(Libraries.SYSTEM);
                default ->
                    throw new DiagnosticException(
                        VARIABLE + " is '" + setting + "'; it must be gpu or " + EMULATOR);
              });
    }
    return chosen;
  }
}
