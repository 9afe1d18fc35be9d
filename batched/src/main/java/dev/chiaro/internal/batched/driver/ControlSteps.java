package dev.chiaro.internal.batched.driver;

import dev.chiaro.internal.batched.kernel.Kernel;
import org.jspecify.annotations.Nullable;

/** The steps that steer the driver. Every branch is uniform. */
@SuppressWarnings(
    "ArrayRecordComponent") // Steps are never compared, and arrays are quickest to walk.
public final class ControlSteps {
  private ControlSteps() {}

  /** A region. If no step jumps, it ends with the jump {@code end}. */
  public record Sequence(Step[] steps, int end) implements Step {
    @Override
    public int run(Batch batch) {
      for (Step step : steps) {
        // A call through the interface costs as much as a short kernel, so the commonest kinds of
        // step are called directly.
        int outcome =
            step instanceof RunKernel kernel
                ? kernel.run(batch)
                : step instanceof Uniforms.Compute compute ? compute.run(batch) : step.run(batch);
        if (outcome != NEXT) {
          return outcome;
        }
      }
      return end;
    }
  }

  public record If(int condition, Sequence then, Sequence otherwise, int exit) implements Step {
    @Override
    public int run(Batch batch) {
      return absorb((batch.scalars[condition] != 0 ? then : otherwise).run(batch), exit);
    }
  }

  /** A block is a loop that nothing repeats. */
  public record Loop(Sequence body, int exit, int repeat) implements Step {
    @Override
    public int run(Batch batch) {
      int outcome = body.run(batch);
      while (outcome == repeat) {
        batch.cancellation.check();
        outcome = body.run(batch);
      }
      return absorb(outcome, exit);
    }
  }

  /**
   * Runs its body for the lanes of a mask, packed if that pays.
   *
   * @param repeat the jump that starts it again, for the lanes that are then left in the mask
   */
  public record Where(int mask, Step body, int exit, int repeat, @Nullable Packer packer)
      implements Step {
    /** Stands for a jump that no step makes. */
    public static final int NONE = -1;

    @Override
    public int run(Batch batch) {
      int outer = batch.runs;
      int[] active = batch.ints[mask];
      // The number of turns still to come is unknown. So the loop adds up the work that idle lanes
      // waste, and packs the busy ones once that sum exceeds the cost of packing.
      long wasted = 0;
      int outcome = repeat;
      while (outcome == repeat) {
        int count = batch.narrow(active);
        wasted += packer == null ? 0 : packer.waste(batch, count);
        if (count == 0) {
          outcome = NEXT;
        } else if (packer != null && wasted > packer.cost(batch, count)) {
          outcome = packer.run(repeat == NONE ? body : this, batch, active, count);
        } else {
          outcome = body.run(batch);
        }
        batch.cancellation.check();
      }
      batch.runs = outer;
      return absorb(outcome, exit);
    }
  }

  /**
   * A call. The callee's wide parameters and results are slots with no columns of their own, which
   * are pointed at the caller's: the tables hold pairs of callee's and caller's slots.
   */
  public record Call(Sequence body, int[] floatLinks, int[] intLinks) implements Step {
    @Override
    public int run(Batch batch) {
      for (int i = 0; i < floatLinks.length; i += 2) {
        batch.floats[floatLinks[i]] = batch.floats[floatLinks[i + 1]];
      }
      for (int i = 0; i < intLinks.length; i += 2) {
        batch.ints[intLinks[i]] = batch.ints[intLinks[i + 1]];
      }
      body.run(batch);
      return NEXT;
    }
  }

  public record RunKernel(Kernel kernel, int[] ports) implements Step {
    @Override
    public int run(Batch batch) {
      for (int left = batch.runs; left != 0; left = BusyLanes.rest(left)) {
        kernel.run(batch, ports, BusyLanes.start(left), BusyLanes.end(left));
      }
      return NEXT;
    }
  }

  private static int absorb(int outcome, int exit) {
    return outcome == exit ? Step.NEXT : outcome;
  }
}
