package dev.chiaro.internal.optix.device;

import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.optix.ptx.Launchable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets any number of threads launch on a device at once, but has one thread alone allocate, load or
 * free. A driver holds up such a call until all kernels end, and meanwhile could block the very
 * call that cancels one. A device that a fault has spoilt is opened again for the next use.
 */
public final class SharedDevice {
  private static final int POLL_MILLISECONDS = 20;

  /** Copies words between arrays, and finds the means of samples. */
  public final Tenant.OfProgram mover = utility("move");

  public final Tenant.OfProgram averager = utility("average");

  private final Supplier<Device> opener;
  private final Device.Traits traits;
  private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock(true);
  private @Nullable Residents residents;

  /** Opens the device, or throws a {@link DiagnosticException} that says why it cannot. */
  public SharedDevice(Supplier<Device> opener) {
    this.opener = opener;
    residents = new Residents(opener.get());
    traits = residents.device.traits();
  }

  private static Tenant.OfProgram utility(String name) {
    try (InputStream in = SharedDevice.class.getResourceAsStream(name + ".ptx")) {
      String text =
          new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.US_ASCII);
      return new Tenant.OfProgram(new Launchable.CudaEntry(text, name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Device.Traits traits() {
    return traits;
  }

  /**
   * Does work with what it claims. However that ends, no launch of it is still running.
   *
   * @throws CancellationException if cancelled while it waits for the device
   */
  public <T> T use(Claim claim, CancelFlag cancellation, Function<Lease, T> work) {
    Lease lease = lease(claim, cancellation);
    try {
      return work.apply(lease);
    } finally {
      Objects.requireNonNull(residents).giveBack(lease);
      lock.readLock().unlock();
    }
  }

  /** Returns with the lock held for reading. */
  private Lease lease(Claim claim, CancelFlag cancellation) {
    acquire(lock.readLock(), cancellation);
    Lease lease =
        residents == null || residents.device.isLost()
            ? null
            : residents.tryLease(claim, cancellation);
    if (lease != null) {
      return lease;
    }
    lock.readLock().unlock();
    acquire(lock.writeLock(), cancellation);
    try {
      Residents open = open();
      open.provide(claim);
      lease = Objects.requireNonNull(open.tryLease(claim, cancellation));
      lock.readLock().lock();
      return lease;
    } finally {
      lock.writeLock().unlock();
    }
  }

  private Residents open() {
    if (residents != null && residents.device.isLost()) {
      residents.device.abandon();
      residents = null;
    }
    if (residents == null) {
      residents = new Residents(opener.get());
    }
    return residents;
  }

  /** Frees what a tenant keeps, and the images that only it wanted. */
  public void evict(Tenant tenant) {
    tidy(open -> open.evict(tenant));
  }

  /** Frees the buffers that launches have left for later ones. */
  public void freeSlots() {
    tidy(Residents::freeSlots);
  }

  private void tidy(Consumer<Residents> work) {
    lock.writeLock().lock();
    try {
      if (residents != null && !residents.device.isLost()) {
        work.accept(residents);
      }
    } finally {
      lock.writeLock().unlock();
    }
  }

  private static void acquire(Lock wanted, CancelFlag cancellation) {
    try {
      while (!wanted.tryLock(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
        cancellation.check();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
  }
}
