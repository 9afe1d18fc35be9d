package dev.chiaro.internal.cli.chiaro;

import java.io.PrintStream;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.DoubleSupplier;

/** A progress bar that appears on a terminal once work has taken a second, and then goes away. */
final class Progress implements AutoCloseable {
  private static final int DELAY_MILLIS = 1000;
  private static final int PERIOD_MILLIS = 200;
  private static final int WIDTH = 40;
  private static final String ERASE_LINE = "\r\u001b[K";

  private final PrintStream terminal;
  private final Timer timer = new Timer("progress", true);
  private boolean shown;
  private boolean closed;

  Progress(PrintStream terminal) {
    this.terminal = terminal;
  }

  /** Follows a fraction that goes from 0 to 1. */
  void follow(DoubleSupplier fraction) {
    // The launcher sets this, as Java cannot tell whether standard error is a terminal.
    if (Boolean.getBoolean("chiaro.terminal")) {
      TimerTask redraw =
          new TimerTask() {
            @Override
            public void run() {
              draw(fraction.getAsDouble());
            }
          };
      timer.schedule(redraw, DELAY_MILLIS, PERIOD_MILLIS);
    }
  }

  /** Prints something else without mixing it with the bar. */
  synchronized void interrupt(Runnable printing) {
    erase();
    printing.run();
  }

  private synchronized void draw(double fraction) {
    if (!closed) {
      int filled = (int) (fraction * WIDTH);
      terminal.print(
          ERASE_LINE
              + "Shading ["
              + "#".repeat(filled)
              + " ".repeat(WIDTH - filled)
              + "] "
              + (int) (fraction * 100)
              + "%");
      shown = true;
    }
  }

  private void erase() {
    if (shown) {
      terminal.print(ERASE_LINE);
      shown = false;
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    timer.cancel();
    erase();
  }
}
