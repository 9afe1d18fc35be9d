package dev.chiaro.internal.optix.device;

import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.runtime.image.AtlasSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is on a device since it was opened. Only {@link #tryLease} and {@link #giveBack} may run
 * while other threads launch.
 */
final class Residents {
  /** More threads than these can serve take turns. */
  private static final int MOST_SLOTS = 16;

  /** So do those that need a slot of this size. */
  private static final long LARGE_BYTES = 128 << 20;

  final Device device;
  private final Set<Tenant> tenants = new HashSet<>();
  private final Map<AtlasSource, SharedAtlas> atlases = new HashMap<>();
  private final List<LaunchSlot> idle = new ArrayList<>();

  /** Those whose last launch may not have ended. */
  private final List<LaunchSlot> spoilt = new ArrayList<>();

  private int slotsMade;

  /** How many are lent now. */
  private int lent;

  /** The most that a claim has lacked since the last one was provided for, with those then lent. */
  private int wantedSlots;

  Residents(Device device) {
    this.device = device;
  }

  /** Gives null unless all that is claimed is there already. */
  synchronized @Nullable Lease tryLease(Claim claim, CancelFlag cancellation) {
    SharedAtlas atlas = atlases.get(claim.source());
    List<LaunchSlot> slots =
        idle.stream()
            .filter(slot -> slot.holds(claim.pinnedBytes(), claim.deviceBytes()))
            .limit(claim.slots())
            .toList();
    if (!tenants.containsAll(claim.tenants())
        || (!claim.images().isEmpty()
            && (atlas == null || !atlas.holds(claim.user(), claim.images())))
        || slots.size() < claim.slots()) {
      wantedSlots =
          Math.max(
              wantedSlots,
              slots.size() < claim.slots() ? Math.min(lent + claim.slots(), MOST_SLOTS) : 0);
      return null;
    }
    lent += slots.size();
    idle.removeAll(slots);
    return new Lease(device, atlas == null ? 0 : atlas.address(), slots, cancellation);
  }

  /** Puts on the device whatever a claim lacks. */
  void provide(Claim claim) {
    for (Tenant tenant : claim.tenants()) {
      if (!tenants.contains(tenant)) {
        tenant.moveIn(device);
        tenants.add(tenant);
      }
    }
    if (!claim.images().isEmpty()) {
      SharedAtlas atlas =
          atlases.computeIfAbsent(claim.source(), source -> new SharedAtlas(device, source));
      if (!atlas.holds(claim.user(), claim.images())) {
        atlas.add(claim.user(), claim.images());
      }
    }
    reserveSlots(claim);
  }

  /** No slot is lent now, but there should be enough for the threads that were launching. */
  private void reserveSlots(Claim claim) {
    int wanted =
        claim.slots() == 0 || claim.deviceBytes() > LARGE_BYTES
            ? claim.slots()
            : Math.max(claim.slots(), wantedSlots);
    wantedSlots = 0;
    while (idle.size() < wanted) {
      idle.add(new LaunchSlot(device, device.stream(slotsMade++)));
    }
    idle.sort(Comparator.comparing(slot -> !slot.holds(claim.pinnedBytes(), claim.deviceBytes())));
    idle.subList(0, wanted).forEach(slot -> slot.reserve(claim.pinnedBytes(), claim.deviceBytes()));
  }

  void giveBack(Lease lease) {
    List<Long> stops = lease.stops();
    for (LaunchSlot slot : lease.slots()) {
      boolean isSound = slot.settle(stops);
      synchronized (this) {
        (isSound ? idle : spoilt).add(slot);
        lent--;
      }
    }
  }

  void evict(Tenant tenant) {
    atlases.values().removeIf(atlas -> atlas.leave(tenant));
    if (tenants.remove(tenant)) {
      tenant.moveOut(device);
    }
  }

  void freeSlots() {
    Stream.concat(idle.stream(), spoilt.stream()).forEach(LaunchSlot::free);
    idle.clear();
    spoilt.clear();
  }
}
