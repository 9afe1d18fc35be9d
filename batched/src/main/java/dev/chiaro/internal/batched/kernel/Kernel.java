package dev.chiaro.internal.batched.kernel;

import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.Primitive;
import org.jspecify.annotations.Nullable;

/** A shape with its two ways to run. All groups and threads of a process share it. */
public final class Kernel {
  /** How many lanes a kernel runs on the plain loops before generated code is likely to pay. */
  private static final long HOT_LANES = 1 << 19;

  private final Kernels owner;
  private final Shape shape;

  @SuppressWarnings("UnusedVariable") // Keeps the owner's weak entry alive.
  private final String key;

  private final LoopProgram loops;
  private volatile @Nullable FusedKernel fused;

  /** Counted without a lock: a lost update only delays promotion. */
  private long lanesRun;

  private boolean nominated;

  Kernel(Kernels owner, Shape shape, String key) {
    this.key = key;
    this.owner = owner;
    this.shape = shape;
    this.loops = new LoopProgram(shape);
    this.nominated = !shape.isFusible();
  }

  /** Runs a range of lanes whose ends are multiples of {@link KernelMemory#PADDING}. */
  public void run(KernelMemory workspace, int[] ports, int from, int to) {
    FusedKernel generated = fused;
    if (generated != null) {
      generated.run(
          workspace.floats, workspace.ints, workspace.scalars, ports, from, to, owner.step());
      return;
    }
    loops.run(workspace, ports, from, to);
    lanesRun += to - from;
    if (!nominated && lanesRun > HOT_LANES) {
      nominated = true;
      owner.nominate(this);
    }
  }

  public boolean isFused() {
    return fused != null;
  }

  Shape shape() {
    return shape;
  }

  /** The work done so far on the plain loops, which ranks kernels for promotion. */
  long heat() {
    return lanesRun * shape.nodes().size();
  }

  void switchTo(FusedKernel generated) {
    fused = generated;
  }

  static IrException unsupported(Primitive primitive) {
    return new IrException("the wide back end cannot run '" + primitive + "'");
  }
}
