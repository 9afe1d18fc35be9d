package dev.chiaro.internal.texture;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the tiles of all images within a budget. It evicts the oldest that was not read since it
 * last came round. A tile that is costly to make again goes to a {@link SpillFile}.
 */
final class TileBudget {
  /** Where a tile belongs. */
  record Place(Plane plane, int column, int row) {}

  private record Resident(Place place, Tile tile, boolean isCostly) {}

  private final long budget;
  private final Deque<Resident> residents = new ArrayDeque<>();
  private final SpillFile<Place> spill;
  private long used;
  private long peak;

  TileBudget(long budget, long spillBudget) {
    this.budget = budget;
    spill = new SpillFile<>(spillBudget);
  }

  /** Puts a tile in its place, which must be empty, once there is room. */
  synchronized void admit(Place place, Tile tile, boolean isCostly) {
    // Readers keep marking tiles, so the second chances are counted.
    int chances = residents.size();
    while (used + tile.weight() > budget && !residents.isEmpty()) {
      Resident oldest = residents.removeFirst();
      if (oldest.tile.isUsed && chances-- > 0) {
        oldest.tile.isUsed = false;
        residents.addLast(oldest);
      } else {
        evict(oldest);
      }
    }
    used += tile.weight();
    peak = Math.max(peak, used);
    residents.addLast(new Resident(place, tile, isCostly));
    place.plane.put(place.column, place.row, tile);
  }

  private void evict(Resident resident) {
    Place place = resident.place;
    if (resident.isCostly) {
      spill.write(place, resident.tile.bytes());
    }
    place.plane.put(place.column, place.row, null);
    used -= resident.tile.weight();
  }

  /** The bytes of an evicted tile, or null if they were not kept. */
  synchronized byte @Nullable [] recall(Place place) {
    return spill.read(place);
  }

  synchronized long spilled() {
    return spill.size();
  }

  synchronized long peak() {
    return peak;
  }

  synchronized long used() {
    return used;
  }
}
