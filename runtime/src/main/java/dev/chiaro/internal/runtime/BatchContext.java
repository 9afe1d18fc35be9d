package dev.chiaro.internal.runtime;

import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.runtime.service.ThreadServices;
import org.jspecify.annotations.Nullable;

/**
 * One thread's means to run one form of a group's code: fill the input columns, call {@link
 * #shade}, then read the output columns, the closures and the journal.
 */
public final class BatchContext {
  private final CompiledGroup group;
  private final ThreadServices services;
  private final Executor executor;
  private final CancelFlag cancellation;

  /** What the columns of the interactive parameters hold, and the epoch of their strings. */
  private @Nullable InteractiveValues stored;

  private int storedIn;

  public BatchContext(
      CompiledGroup group, Executable code, ThreadServices services, CancelFlag cancellation) {
    this.group = group;
    this.services = services;
    this.cancellation = cancellation;
    executor =
        code.newExecutor(
            extern -> services.link(extern, group.closures()), cancellation, services.memory());
  }

  /** The columns of the roots that the group uses, named as in {@code lowering.group}. */
  public Columns columns() {
    return executor.columns();
  }

  /** Says that other code has run in the thread's memory since this did. */
  public void resume() {
    stored = null;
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
    if (current != stored || storedIn != services.strings().epoch()) {
      current.storeIn(columns(), services.strings());
      stored = current;
      storedIn = services.strings().epoch();
    }
    executor.run(count);
  }
}
