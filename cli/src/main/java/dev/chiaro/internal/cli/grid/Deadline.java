package dev.chiaro.internal.cli.grid;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.text.Conversion;
import dev.chiaro.internal.ir.exec.Cancellation;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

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
    if (seconds == 0) {
      work.accept(cancellation);
      return;
    }
    if (!(seconds > 0)) {
      throw new DiagnosticException("--timeout needs a positive number of seconds");
    }
    Timer timer = new Timer("timeout", true);
    TimerTask cancel =
        new TimerTask() {
          @Override
          public void run() {
            cancellation.cancel();
          }
        };
    timer.schedule(cancel, (long) Math.min(seconds * 1000, 1e15f));
    try {
      work.accept(cancellation);
    } catch (CancellationException _) {
      throw new DiagnosticException(
          "shading was stopped by --timeout after " + Conversion.GENERAL.format(seconds) + " s");
    } finally {
      timer.cancel();
    }
  }
}
