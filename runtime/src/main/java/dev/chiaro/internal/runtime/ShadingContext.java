package dev.chiaro.internal.runtime;

import dev.chiaro.internal.ir.exec.Cancellation;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.runtime.service.BatchServices;
import dev.chiaro.internal.runtime.service.Closures;
import dev.chiaro.internal.runtime.service.Journal;
import dev.chiaro.internal.runtime.service.RendererServices;
import org.jspecify.annotations.Nullable;

/**
 * One thread's means to shade with a group: fill the input columns, call {@link #shade}, then read
 * the output columns, the closures and the journal.
 */
public final class ShadingContext {
  private final CompiledGroup group;
  private final BatchServices services;
  private final Executor executor;
  private final Cancellation cancellation;
  private @Nullable InteractiveValues stored;

  ShadingContext(
      CompiledGroup group,
      Executable executable,
      RendererServices renderer,
      Cancellation cancellation) {
    this.group = group;
    this.cancellation = cancellation;
    services = new BatchServices(renderer, executable.capacity());
    executor = executable.newExecutor(services, cancellation);
  }

  /** The columns of the roots that the group uses, named as in {@code frontend.lower.group}. */
  public Columns columns() {
    return executor.columns();
  }

  /**
   * Shades the first {@code count} points of the columns.
   *
   * @throws java.util.concurrent.CancellationException once cancelled
   */
  @SuppressWarnings("ReferenceEquality") // Each change makes a new snapshot.
  public void shade(int count) {
    cancellation.check();
    InteractiveValues current = group.interactiveValues();
    if (current != stored) {
      current.storeIn(columns());
      stored = current;
    }
    services.beginBatch();
    executor.run(count);
  }

  public Journal journal() {
    return services.journal();
  }

  public Closures closures() {
    return services.closures();
  }
}
