package dev.chiaro.internal.testsuite;

import dev.chiaro.internal.optix.Devices;
import dev.chiaro.internal.optix.device.SharedDevice;
import dev.chiaro.internal.optix.driver.CudaDevice;
import dev.chiaro.internal.testing.driver.FakeDriver;
import java.lang.reflect.Field;

/** Makes the process's device one on a mock driver, until it is closed. */
final class MockedDevice implements AutoCloseable {
  final FakeDriver driver = new FakeDriver();
  private final Object before = swap(new SharedDevice(() -> new CudaDevice(driver, null)));

  private static Object swap(Object device) {
    try {
      Field chosen = Devices.class.getDeclaredField("chosen");
      chosen.setAccessible(true);
      Object old = chosen.get(null);
      chosen.set(null, device);
      return old;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Devices has no such field", e);
    }
  }

  @Override
  public void close() {
    var _ = swap(before);
  }
}
