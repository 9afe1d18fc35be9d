package dev.chiaro;

import dev.chiaro.internal.frontend.DeepStack;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.lowering.GroupLowering;
import dev.chiaro.internal.lowering.group.ShadeOp;
import dev.chiaro.internal.lowering.group.Survey;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.SlowCalls;
import dev.chiaro.internal.runtime.Tiered;
import java.time.Duration;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** What compiling a group took, and how it ran at the moment that this was asked for. */
public final class Statistics {
  private final SequencedMap<String, Duration> compileTimes;
  private final Tiered.Reached reached;
  private final CompiledGroup group;
  private @Nullable Survey survey;

  Statistics(CompiledGroup group) {
    compileTimes = group.compileTimes();
    this.group = group;
    reached =
        group.executable() instanceof Tiered tiered
            ? tiered.reached()
            : Tiered.Reached.of(Tier.SCALAR);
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

  /** The bytes that the layers of one point share. */
  public int groupDataBytes() {
    int cells = 0;
    for (Root root : group.module().roots()) {
      cells += root.space() == Space.GROUP ? root.layout().cells() : 0;
    }
    return Integer.BYTES * cells;
  }

  /** How many layers may still run once the group's values are folded in. */
  public int activeLayers() {
    return survey().activeLayers();
  }

  /** The longest chain of such layers that feed each other. */
  public int networkDepth() {
    return survey().depth();
  }

  /** How many calls in them read images or point clouds. */
  public int textureOps() {
    return survey().count(ShadeOp.Trait.READS_FILE);
  }

  public int noiseOps() {
    return survey().count(ShadeOp.Trait.NOISE);
  }

  /** A report of each call that keeps the group slow or off a GPU, for people to read. */
  public List<String> slowCalls() {
    return SlowCalls.in(group.spec(), survey());
  }

  /** This lowers the group again, so it waits until it is needed. */
  private synchronized Survey survey() {
    if (survey == null) {
      survey = DeepStack.call(() -> GroupLowering.survey(group.spec()));
    }
    return survey;
  }
}
