package dev.chiaro.internal.optix;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.optix.device.SharedDevice;
import dev.chiaro.internal.optix.driver.CudaDevice;
import dev.chiaro.internal.optix.driver.Libraries;
import dev.chiaro.internal.optix.emulator.Emulator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens the process's one device. The emulator runs only if {@code CHIARO_DEVICE} names it. */
public final class Devices {
  private static final String VARIABLE = "CHIARO_DEVICE";
  private static final String EMULATOR = "emulator";

  private static final String VALIDATION = "CHIARO_OPTIX_VALIDATION";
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
                case EMULATOR -> Emulator::new;
                case "", "gpu" -> () -> new CudaDevice(Libraries.SYSTEM, validationLog());
                default ->
                    throw new DiagnosticException(
                        VARIABLE + " is '" + setting + "'; it must be gpu or " + EMULATOR);
              });
    }
    return chosen;
  }

  /** What takes OptiX's log, if its validation mode is asked for. */
  private static @Nullable Consumer<String> validationLog() {
    return System.getenv().getOrDefault(VALIDATION, "").equals("1")
        ? line -> System.getLogger("dev.chiaro").log(System.Logger.Level.WARNING, line)
        : null;
  }
}
