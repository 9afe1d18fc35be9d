package dev.chiaro.internal.batched;

import static dev.chiaro.Tier.LOOPS;
import static dev.chiaro.Tier.VECTORS;

import dev.chiaro.internal.batched.kernel.Kernel;
import dev.chiaro.internal.batched.kernel.KernelMemory;
import dev.chiaro.internal.batched.kernel.KernelTier;
import dev.chiaro.internal.batched.kernel.Kernels;
import dev.chiaro.internal.batched.plan.Plan;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.ThreadMemory;
import dev.chiaro.internal.passes.Pipeline;
import dev.chiaro.internal.runtime.Tiered;
import dev.chiaro.internal.runtime.scalar.ScalarBackend;
import java.util.List;

/** Runs a module on a batch of points at once, with SIMD instructions. */
public final class WideBackend implements Engine {
  /** Batches shrink so that one thread's arrays stay within this many elements. */
  private static final int MOST_ELEMENTS = 1 << 22;

  private final Kernels kernels;

  /** A back end for this machine's vectors, in the tier that the environment names. */
  public WideBackend() {
    this(KernelTier.byDefault(), Kernels.NATIVE_BITS);
  }

  /** A back end for vectors of 128, 256 or 512 bits, whatever the machine has. */
  public WideBackend(KernelTier tier, int bits) {
    kernels = Kernels.of(tier, bits);
  }

  @Override
  public Executable compile(IrModule module) {
    long cells = 1;
    for (Root root : module.roots()) {
      cells += root.space() == Space.CONSTANT ? 0 : root.layout().cells();
    }
    int lanes =
        Integer.highestOneBit(
            Math.clamp(MOST_ELEMENTS / cells, KernelMemory.PADDING, KernelMemory.MOST_LANES));
    IrModule wide = module.copy();
    Pipeline.parse("inline-families,widen<lanes=" + lanes + ">,dce").run(wide, null);
    return new Compiled(Plan.of(wide, kernels), module.roots(), kernels, lanes);
  }

  /** The driver's steps cost as much for one lane as for many. */
  @Override
  public List<Narrower> narrower() {
    return List.of(new Narrower(12, new ScalarBackend()));
  }

  private record Compiled(Plan plan, List<Root> roots, Kernels kernels, int capacity)
      implements Executable, Tiered {
    @Override
    public Reached reached() {
      int fused = (int) plan.kernels().stream().filter(Kernel::isFused).count();
      return new Reached(
          fused > 0 ? VECTORS : LOOPS, kernels.generatedBits(), plan.kernels().size(), fused);
    }

    @Override
    public Executor newExecutor(Linker linker, CancelFlag cancellation, ThreadMemory memory) {
      ThreadMemory.Lease arrays = memory.lease(capacity);
      return new WideExecutor(
          plan, kernels, capacity, new Columns(roots, arrays), arrays, linker, cancellation);
    }
  }
}
