package dev.chiaro;

import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.Cell;
import dev.chiaro.internal.runtime.closure.ClosureArena;
import java.nio.IntBuffer;
import java.util.Collection;
import java.util.Set;

/** One form of a group's code in one context, tied to the host's arrays. */
abstract sealed class BoundCode permits ColumnCode, DeviceCode {
  final int capacity;

  /** What the bindings were when the links were made, as a count of changes. */
  private long version = -1;

  private int room;
  private String shortest = "";

  BoundCode(int capacity) {
    this.capacity = capacity;
  }

  final boolean isLinked(long currentVersion) {
    return version == currentVersion;
  }

  final void link(Collection<Binding> inputs, Collection<Binding> outputs, long newVersion) {
    version = -1;
    room = Integer.MAX_VALUE;
    shortest = "an int";
    link(inputs, outputs);
    version = newVersion;
  }

  abstract void link(Collection<Binding> inputs, Collection<Binding> outputs);

  /** Says that other code has run in the thread's memory since this did. */
  abstract void resume();

  /**
   * Shades a batch, which may be a later one of its call, or a first part of that.
   *
   * @return how many points it has shaded
   */
  abstract int shade(int first, int count, boolean isLater, long stream);

  /** Throws if an array in use lacks these points. */
  final void requireRoom(int first, int count) {
    if (first < 0 || count < 0 || count > room - first) {
      String cause = first < 0 || count < 0 ? "" : ": " + shortest + " has room for " + room;
      throw new IndexOutOfBoundsException(
          "cannot shade " + count + " points from " + first + cause);
    }
  }

  /** The array of a binding, which is in use from now on. */
  final PointArray use(Binding binding) {
    if (binding.room() < room) {
      room = binding.room();
      shortest = "the array of " + binding.name();
    }
    return binding.array();
  }

  /** A global that is not bound is zero. A matrix of zeros would only hide a mistake. */
  static boolean isUnboundGlobal(Root root, Set<Cell> bound) {
    boolean isUnbound = root.space() == Space.INPUT && !bound.contains(new Cell(root.name(), 0));
    if (isUnbound && root.layout().cells() > 1) {
      throw new IllegalStateException(
          "the group needs the input " + root.name() + ", which is not bound");
    }
    return isUnbound;
  }

  /** Turns the closures in a column into the handles that the host gets. */
  static void handOver(IntBuffer column, int count, CompiledGroup group, ClosureArena closures) {
    for (int lane = 0; lane < count; lane++) {
      if (group.checksClosures()) {
        closures.check(column.get(lane));
      }
      column.put(lane, closures.handle(column.get(lane)));
    }
  }
}
