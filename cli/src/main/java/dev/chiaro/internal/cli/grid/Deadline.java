package dev.chiaro.internal.cli.grid;

import dev.chiaro.Cancellation;
import dev.chiaro.internal.bytes.Conversion;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The {@code --timeout} of the commands. */
public final class Deadline {
  private Deadline() {}

  /**
   * Runs work that obeys a cancellation, and cancels it after some seconds; 0 means never.
   *
   * @throws DiagnosticException if the time ran out
   */
  public static void run(float seconds, Consumer<Cancellation> work) {
    Cancellation cancellation = new Cancellation();
    call(
        seconds,
        cancellation::cancel,
        () -> {
          work.accept(cancellation);
          return true;
        });
  }

  /** The same for work with a result, and any means to stop it. */
  public static <T> T call(float seconds, Runnable stop, Supplier<T> work) {
    if (seconds == 0) {
      return work.get();
    }
    if (!(seconds > 0)) {
      throw new DiagnosticException("--timeout needs a positive number of seconds");
    }
    CompletableFuture<Boolean> isLate = new CompletableFuture<>();
    var _ =
        isLate
            .completeOnTimeout(true, (long) Math.min(seconds * 1000, 1e15f), TimeUnit.MILLISECONDS)
            .thenRun(stop);
    try {
      return work.get();
    } catch (CancellationException e) {
      if (!isLate.isDone()) {
        throw e;
      }
      throw new DiagnosticException(
          "shading was stopped by --timeout after " + Conversion.GENERAL.format(seconds) + " s");
    } finally {
      isLate.cancel(false);
    }
  }
}
