package dev.chiaro.internal.optix.device;

import dev.chiaro.internal.ir.exec.CancelFlag;
import java.util.List;

/**
 * A claim that holds, for as long as {@link SharedDevice#use} lasts.
 *
 * @param atlas the address of the images, or 0 if none was claimed
 */
public record Lease(Device device, long atlas, List<LaunchSlot> slots, CancelFlag cancellation) {
  /**
   * Waits for a slot's launch, and gives its stop word, which is 0 if all went well. Cancelling
   * stops the launches of all slots, as one may wait behind another.
   */
  public int await(LaunchSlot slot) {
    int stop = slot.await(stops(), cancellation::isCancelled);
    cancellation.check();
    return stop;
  }

  List<Long> stops() {
    return slots.stream().map(LaunchSlot::stop).filter(stop -> stop != 0).toList();
  }
}
