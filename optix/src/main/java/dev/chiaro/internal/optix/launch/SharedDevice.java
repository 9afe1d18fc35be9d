package dev.chiaro.internal.optix.launch;

import dev.chiaro.Tier;
import dev.chiaro.internal.ir.exec.CancelFlag;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;

/**
 * Lends a device to one thread at a time. A driver holds up many calls until a running kernel ends,
 * and one of those could block the very call that cancels the kernel.
 */
public final class SharedDevice {
  private static final int POLL_MILLISECONDS = 20;

  private final Device device;
  private final ReentrantLock lock = new ReentrantLock(true);

  public SharedDevice(Device device) {
    this.device = device;
  }

  public String name() {
    return device.name();
  }

  public Tier tier() {
    return device.tier();
  }

  public int batchSize() {
    return device.batchSize();
  }

  /** Waits for the device, unless cancelled meanwhile. */
  public <T> T use(CancelFlag cancellation, Function<Device, T> work) {
    try {
      while (!lock.tryLock(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
        cancellation.check();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
    try {
      return work.apply(device);
    } finally {
      lock.unlock();
    }
  }
}
