package dev.chiaro.internal.testsuite.api;

import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Interpreter;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.ir.exec.ThreadMemory;
import dev.chiaro.internal.lowering.Probe;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.StageTimes;
import java.util.List;

/** Builds a group that is stopped after a fixed number of steps, and so alike on every machine. */
final class StepBudget {
  /** A step is the test of a branch or a loop. */
  private static final int STEPS = 100_000;

  private static final Extern STEP =
      new Extern("budget.step", Extern.Effect.WRITES, List.of(), List.of());

  /** Thrown by the call that shades. */
  static final class Spent extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final class Counted implements Executable {
    private final Executable code;
    private int steps;

    Counted(IrModule module) {
      code = new Interpreter().compile(module);
    }

    @Override
    public int capacity() {
      return code.capacity();
    }

    @Override
    public Executor newExecutor(Linker linker, CancelFlag cancellation, ThreadMemory memory) {
      Service step =
          (_, _, _) -> {
            if (++steps > STEPS) {
              throw new Spent();
            }
          };
      return code.newExecutor(
          extern -> extern.equals(STEP) ? step : linker.link(extern), cancellation, memory);
    }
  }

  private StepBudget() {}

  static ShaderGroup build(ShaderGroup.Builder draft) {
    Probe probe =
        new Probe() {
          @Override
          public void tested(Site site, IrValue condition) {
            site.builder().opInvoke(STEP, List.of());
          }
        };
    Internals internals = Internals.get();
    IrModule module =
        CompiledGroup.optimize(
            internals.spec(draft), internals.level(draft), probe, new StageTimes());
    return internals.build(draft, module, Counted::new);
  }
}
