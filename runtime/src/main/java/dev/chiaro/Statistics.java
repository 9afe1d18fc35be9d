package dev.chiaro;

import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.Tiered;
import java.time.Duration;
import java.util.SequencedMap;

/** What compiling a group took, and how it ran at the moment that this was asked for. */
public final class Statistics {
  private final SequencedMap<String, Duration> compileTimes;
  private final Tiered.Reached reached;

  Statistics(CompiledGroup group) {
    compileTimes = group.compileTimes();
    reached = group.reached();
  }

  /** The time of each stage, in order. The stages' names are for people, and may change. */
  public SequencedMap<String, Duration> compileTimes() {
    return compileTimes;
  }

  /**
   * The tier that the group has reached. It is {@link Tier#VECTORS} from its first hot kernel on.
   */
  public Tier tier() {
    return reached.tier();
  }

  /** The width of the SIMD code that its kernels become, or 0 if they cannot. */
  public int vectorBits() {
    return reached.vectorBits();
  }

  /** How many different kernels the wide back end cut it into. */
  public int kernels() {
    return reached.kernels();
  }

  /** How many of those run as generated SIMD code. Kernels that seldom run never do. */
  public int fusedKernels() {
    return reached.fusedKernels();
  }
}
