package dev.chiaro.internal.optix.device;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.runtime.backend.DeviceEngine;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;

/** Memory of the device that a host has asked for. It does not outlive the loss of the device. */
public final class HostAllocation implements DeviceEngine.Allocation, Tenant {
  private final SharedDevice shared;
  private final long bytes;
  private long address;

  public HostAllocation(SharedDevice shared, long bytes) {
    this.shared = shared;
    this.bytes = bytes;
    use(_ -> {});
  }

  @Override
  public void moveIn(Device device) {
    if (address != 0) {
      throw new DiagnosticException("the buffer was closed, or lost with a fault of the GPU");
    }
    address = device.allocate(bytes);
  }

  @Override
  public void moveOut(Device device) {
    device.free(address);
  }

  @Override
  public long address() {
    return address;
  }

  @Override
  public void upload(long offset, MemorySegment from) {
    use(device -> device.upload(address + offset, from));
  }

  @Override
  public void download(long offset, MemorySegment to) {
    use(device -> device.download(address + offset, to));
  }

  @Override
  public void free() {
    shared.evict(this);
  }

  private void use(Consumer<Device> work) {
    var _ =
        shared.use(
            Claim.of(this),
            new CancelFlag(),
            lease -> {
              work.accept(lease.device());
              return lease;
            });
  }
}
