package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.x86.allocate.FrameSlots;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Registers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function that has been written.
 *
 * @param clobbered the set of registers that a call changes
 * @param frameEnd where its frame ends, and so those of all that it calls
 * @param parameters one port for each part of each parameter; null where it is never read
 */
public record Routine(
    int address,
    long clobbered,
    int frameEnd,
    List<@Nullable Port> parameters,
    List<Port> results) {
  /** How a value passes: in a register, or if there are too many in a slot of the callee's. */
  public record Port(int register, @Nullable Memory slot) {}

  /** These take no parameter, so that a callee can start without spilling. */
  private static final long SPARE = 3L << (Registers.VECTOR0 + 14) | 3L << (Registers.K0 + 6);

  static List<Port> portsFor(Temp[] temps, FrameSlots frame) {
    List<Port> ports = new ArrayList<>(temps.length);
    long free = ~SPARE;
    for (Temp temp : temps) {
      if ((free & temp.kind.registers()) != 0) {
        int register = temp.kind.best(free & temp.kind.registers());
        free &= ~(1L << register);
        ports.add(new Port(register, null));
      } else {
        ports.add(new Port(Registers.NONE, frame.fresh(temp.kind.bytes)));
      }
    }
    return ports;
  }
}
