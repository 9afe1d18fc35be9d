package dev.chiaro.internal.optix.device;

import dev.chiaro.internal.optix.ptx.Launchable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Something that keeps a program or data on the device. If the device is lost and opened again, it
 * moves in again on its next use.
 */
public interface Tenant {
  /** Loads what it keeps. If that fails, nothing is left on the device. */
  void moveIn(Device device);

  void moveOut(Device device);

  /** One that keeps a program alone. */
  final class OfProgram implements Tenant {
    private final Launchable code;
    private Device.@Nullable Program program;

    public OfProgram(Launchable code) {
      this.code = code;
    }

    public Device.Program program() {
      return Objects.requireNonNull(program);
    }

    @Override
    public void moveIn(Device device) {
      program = device.load(code);
    }

    @Override
    public void moveOut(Device device) {
      program().unload();
    }
  }
}
