package dev.chiaro.internal.batched.driver;

import dev.chiaro.internal.batched.kernel.Kernel;

/** The steps that steer the driver. Every branch is uniform. */
@SuppressWarnings(
    "ArrayRecordComponent") // Steps are never compared, and arrays are quickest to walk.
public final class Control {
  private Control() {}

  /** A region. If no step jumps, it ends with the jump {@code end}. */
  public record Sequence(Step[] steps, int end) implements Step {
    @Override
    public int run(Batch batch) {
      for (Step step : steps) {
        // A call through the interface costs as much as a short kernel, so the commonest avoid it.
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

  public record Where(int mask, Step body, int exit) implements Step {
    @Override
    public int run(Batch batch) {
      int firstRun = batch.firstRun;
      int endRun = batch.endRun;
      batch.narrow(batch.ints[mask]);
      int outcome = batch.firstRun == batch.endRun ? NEXT : body.run(batch);
      batch.firstRun = firstRun;
      batch.endRun = endRun;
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
      for (int run = batch.firstRun; run < batch.endRun; run += 2) {
        kernel.run(batch, ports, batch.runs[run], batch.runs[run + 1]);
      }
      return NEXT;
    }
  }

  private static int absorb(int outcome, int exit) {
    return outcome == exit ? Step.NEXT : outcome;
  }
}
