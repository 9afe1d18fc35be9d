package dev.chiaro.internal.runtime.kernel;

import dev.chiaro.Backend;
import dev.chiaro.Tier;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.build.Invocations;
import dev.chiaro.internal.ir.exec.BlockService;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.text.IrParser;
import dev.chiaro.internal.lowering.library.KernelLowering;
import dev.chiaro.internal.passes.Pipeline;
import dev.chiaro.internal.runtime.backend.BackendChoice;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;

/** A kernel as a back end has compiled it. Threads share it, each through a runner of its own. */
public final class BlockKernel {
  private static final int MOST_ARGUMENTS = 2;

  private final Executable executable;

  /**
   * Compiles text from a {@link KernelCompiler}.
   *
   * @param constants what {@code load_constant} gives; code that they rule out is not compiled
   */
  public BlockKernel(String text, int[] constants, Backend backend) {
    BackendChoice choice = new BackendChoice(backend);
    executable =
        choice.compile(
            load(text, constants, choice.tier() == Tier.MACHINE_WIDE, PointerMode.OPAQUE));
  }

  /** The kernel's code for these constants. */
  static IrModule load(String text, int[] constants, boolean isWide, PointerMode pointers) {
    IrModule module = IrParser.parseTrusted("a kernel", text, pointers);
    if (!isWide) {
      // A lane that is alone wins every vote.
      var _ = Invocations.replace(module, call -> call.extern().isVote(), (_, _, own) -> own);
    }
    Pipeline.parse("function(simplify,dce)")
        .run(module, _ -> (_, arguments, results) -> results[0] = constants[arguments[0]]);
    module.removeUnreached();
    return module;
  }

  public Runner newRunner(WordBlock shared, WordBlock own) {
    return new Runner(shared, own);
  }

  /** One thread's means to run the kernel on two blocks. */
  public final class Runner {
    private final Executor executor;
    private final @Nullable IntBuffer[] arguments = new IntBuffer[MOST_ARGUMENTS];

    private Runner(WordBlock shared, WordBlock own) {
      executor =
          executable.newExecutor(
              extern ->
                  new BlockService(
                      BlockService.Access.of(extern),
                      extern.results().size(),
                      shared.memory(),
                      own.memory()),
              new CancelFlag());
      for (int i = 0; i < arguments.length; i++) {
        if (executor.columns().has(KernelLowering.ARGUMENT + i)) {
          arguments[i] = executor.columns().ints(KernelLowering.ARGUMENT + i, 0);
        }
      }
    }

    /** Runs it for each point. Its arguments say where the columns of point 0 start. */
    public void run(int count, int firstStart, int secondStart) {
      int most = Math.min(executable.capacity(), BlockService.MOST_POINTS);
      for (int done = 0; done < count; done += most) {
        pass(0, firstStart + done);
        pass(1, secondStart + done);
        executor.run(Math.min(most, count - done));
      }
    }

    private void pass(int position, int value) {
      IntBuffer argument = arguments[position];
      if (argument != null) {
        argument.put(0, value);
      }
    }
  }
}
