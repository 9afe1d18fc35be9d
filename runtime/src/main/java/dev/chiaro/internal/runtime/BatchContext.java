package dev.chiaro.internal.runtime;

import dev.chiaro.ClosureType;
import dev.chiaro.Closures;
import dev.chiaro.RendererServices;
import dev.chiaro.internal.ir.exec.Cancellation;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.runtime.service.BatchServices;
import dev.chiaro.internal.runtime.service.Journal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One thread's means to shade with a group: fill the input columns, call {@link #shade}, then read
 * the output columns, the closures and the journal.
 */
public final class BatchContext {
  private final CompiledGroup group;
  private final BatchServices services;
  private final Executor executor;
  private final Cancellation cancellation;
  private @Nullable InteractiveValues stored;

  BatchContext(
      CompiledGroup group,
      Executable executable,
      RendererServices renderer,
      Function<String, @Nullable ClosureType> closureTypes,
      Cancellation cancellation) {
    this.group = group;
    this.cancellation = cancellation;
    services =
        new BatchServices(
            renderer, closureTypes, group.pointClouds(), group.images(), executable.capacity());
    services.strings().beforeReuse(() -> stored = null);
    executor = executable.newExecutor(services, cancellation);
  }

  /** The columns of the roots that the group uses, named as in {@code frontend.lower.group}. */
  public Columns columns() {
    return executor.columns();
  }

  /**
   * Shades the first {@code count} points of the columns.
   *
   * @param firstPoint the index by which the renderer knows point 0
   * @param keepClosures whether the closures of earlier batches stay valid
   * @throws java.util.concurrent.CancellationException once cancelled
   */
  @SuppressWarnings("ReferenceEquality") // Each change makes a new snapshot.
  public void shade(int firstPoint, int count, boolean keepClosures) {
    cancellation.check();
    services.beginBatch(firstPoint, keepClosures);
    InteractiveValues current = group.interactiveValues();
    if (current != stored) {
      current.storeIn(columns(), services.strings());
      stored = current;
    }
    executor.run(count);
  }

  public Journal journal() {
    return services.journal();
  }

  public Closures closures() {
    return services.closures();
  }
}
