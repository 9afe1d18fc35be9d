package dev.chiaro.internal.passes.manager;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the steps of a pipeline over a module, and invalidates analyses after each change. */
@SuppressWarnings("ReferenceEquality") // An unchanged function is the same object.
public final class PassManager {
  private final PassContext context;
  private final IrModule module;
  private final List<Instrumentation> instruments;

  public PassManager(PassContext context, List<Instrumentation> instruments) {
    this.context = context;
    this.module = context.module();
    this.instruments = instruments;
  }

  public void run(List<PipelineStep> steps) {
    for (PipelineStep step : steps) {
      switch (step) {
        case PipelineStep.OnModule whole -> onModule(whole.named());
        case PipelineStep.OnEachFunction adaptor -> onEachFunction(adaptor.passes());
      }
    }
  }

  private void onModule(PipelineStep.Named<Pass.OfModule> named) {
    if (!isAllowed(named, null)) {
      return;
    }
    List<Function> before = module.functions();
    long start = System.nanoTime();
    named.pass().run(context);
    long nanos = System.nanoTime() - start;
    boolean changed = before.size() != module.functions().size();
    for (Function function : before) {
      if (!module.has(function.name()) || module.function(function.name()) != function) {
        context.forget(function);
        changed = true;
      }
    }
    if (changed) {
      context.invalidate(named.pass().preserves());
    }
    report(named, null, nanos);
  }

  private void onEachFunction(List<PipelineStep.Named<Pass.OfFunction>> passes) {
    Set<Pass> changers = new HashSet<>();
    for (Function original : module.functions()) {
      Function function = original;
      for (PipelineStep.Named<Pass.OfFunction> named : passes) {
        if (!isAllowed(named, function)) {
          continue;
        }
        long start = System.nanoTime();
        Function next = named.pass().run(function, context);
        long nanos = System.nanoTime() - start;
        if (next != function) {
          context.forget(function);
          module.put(next);
          changers.add(named.pass());
          function = next;
        }
        report(named, function, nanos);
      }
    }
    for (Pass pass : changers) {
      context.invalidate(pass.preserves());
    }
  }

  private boolean isAllowed(PipelineStep.Named<?> named, @Nullable Function function) {
    boolean allowed = true;
    if (!named.pass().isRequired()) {
      for (Instrumentation instrument : instruments) {
        allowed &= instrument.allows(named.name(), function);
      }
    }
    return allowed;
  }

  private void report(PipelineStep.Named<?> named, @Nullable Function function, long nanos) {
    for (Instrumentation instrument : instruments) {
      instrument.after(named.name(), module, function, nanos);
    }
  }
}
