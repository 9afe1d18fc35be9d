package dev.chiaro.internal.x86;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.build.Invocations;
import dev.chiaro.internal.ir.exec.BlockService;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.passes.manager.PassContext;
import dev.chiaro.internal.passes.transform.InlineFamilies;
import dev.chiaro.internal.passes.wide.Widen;
import dev.chiaro.internal.runtime.inline.MirroredTexels;
import dev.chiaro.internal.x86.encode.InstructionSet;
import dev.chiaro.internal.x86.run.LoadedProgram;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a module as machine code.
 *
 * @param lanes 1, 8, 16 or 32
 */
public record MachineBackend(InstructionSet instructions, int lanes) implements Engine {
  /** The limits on what a batch may print or build count on this size. */
  private static final int MOST_POINTS = 512;

  /**
   * Code that calls no service takes more, as a JVM that is still cold takes microseconds a run.
   */
  private static final int MOST_PLAIN_POINTS = 4096;

  /** It does so while its columns stay within so many words, and so in the cache. */
  private static final int MOST_PLAIN_WORDS = 1 << 16;

  /** Batches shrink, and then vectors, so that a workspace stays within so many words. */
  private static final int MOST_WORDS = 1 << 23;

  public MachineBackend {
    if (lanes > BlockService.MOST_LANES) {
      throw new IllegalArgumentException("kernels have no room for " + lanes + " lanes");
    }
  }

  /** Two vectors in flight hide most latency, and leave registers for enough values. */
  public static MachineBackend wide(InstructionSet instructions) {
    return new MachineBackend(instructions, instructions == InstructionSet.AVX512 ? 32 : 16);
  }

  @Override
  public Executable compile(IrModule module) {
    return new LoadedProgram(program(module));
  }

  @Override
  public List<Narrower> narrower() {
    List<Narrower> narrower = new ArrayList<>();
    if (lanes >= 16) {
      narrower.add(new Narrower(3, new MachineBackend(instructions, 1)));
    }
    for (int fewer = 8; fewer < lanes; fewer *= 2) {
      narrower.add(new Narrower(fewer, new MachineBackend(instructions, fewer)));
    }
    return narrower;
  }

  /** The code alone, which any machine can write. */
  public Program program(IrModule optimized) {
    return program(optimized, mostPoints(optimized));
  }

  private static int mostPoints(IrModule module) {
    if (!Invocations.in(module).isEmpty()) {
      return MOST_POINTS;
    }
    long fitting = MOST_PLAIN_WORDS / columns(module);
    return Integer.highestOneBit(Math.clamp(fitting, MOST_POINTS, MOST_PLAIN_POINTS));
  }

  private static long columns(IrModule module) {
    long columns = 1;
    for (Root root : module.roots()) {
      columns += root.space().isInterface() ? root.layout().cells() : 0;
    }
    return columns;
  }

  /** The code for runs of at most so many points, a power of two that fills all lanes. */
  public Program program(IrModule optimized, int mostPoints) {
    IrModule module = MirroredTexels.in(optimized);
    long cells = 1;
    List<Root> roots = module.roots();
    for (Root root : roots) {
      cells += root.space().isScratch() ? root.layout().cells() : 0;
    }
    int width = cells * lanes > MOST_WORDS ? 1 : lanes;
    int capacity =
        Integer.highestOneBit(
            Math.clamp(MOST_WORDS / columns(module), Math.min(32, mostPoints), mostPoints));
    if (width == 1) {
      return new Program(module, roots, instructions, 1, capacity);
    }
    IrModule wide = module.copy();
    PassContext context = new PassContext(wide, null);
    new InlineFamilies().run(context);
    new Widen(width, true).run(context);
    return new Program(wide, roots, instructions, width, capacity);
  }
}
