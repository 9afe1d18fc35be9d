package dev.chiaro.internal.cli.grid;

import dev.chiaro.Cancellation;
import dev.chiaro.internal.bytes.Conversion;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** The {@code --timeout} of the commands. */
public final class Deadline {
  private Deadline() {}

  /**
   * Runs work that obeys a cancellation, and cancels it after some seconds; 0 means never.
   *
   * @throws DiagnosticException if the time ran out
   */
  public static void run(float seconds, Consumer<Cancellation> work) {
    call(
        seconds,
        new Cancellation(),
        cancellation -> {
          work.accept(cancellation);
          return true;
        });
  }

  /** The same for work with a result, and a cancellation that others may use too. */
  public static <T> T call(
      float seconds, Cancellation cancellation, Function<Cancellation, T> work) {
    if (seconds == 0) {
      return work.apply(cancellation);
    }
    if (!(seconds > 0)) {
      throw new DiagnosticException("--timeout needs a positive number of seconds");
    }
    CompletableFuture<Boolean> isLate = new CompletableFuture<>();
    var _ =
        isLate
            .completeOnTimeout(true, (long) Math.min(seconds * 1000, 1e15f), TimeUnit.MILLISECONDS)
            .thenRun(cancellation::cancel);
    try {
      return work.apply(cancellation);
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
