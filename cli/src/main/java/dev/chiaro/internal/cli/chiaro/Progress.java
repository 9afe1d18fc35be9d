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
  private final String label;
  private final Timer timer = new Timer("progress", true);
  private boolean shown;
  private boolean closed;

  /** A bar that starts with a word for the work, such as "Shading". */
  Progress(PrintStream terminal, String label) {
    this.terminal = terminal;
    this.label = label;
  }

  /** Follows a fraction that goes from 0 to 1. */
  void follow(DoubleSupplier fraction) {
    // The launcher sets this, as Java cannot tell whether standard error is a terminal.
    if (Boolean.getBoolean("chiaro.terminal")) {
      long start = System.nanoTime();
      TimerTask redraw =
          new TimerTask() {
            @Override
            public void run() {
              draw(fraction.getAsDouble(), (System.nanoTime() - start) * 1e-9);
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

  private synchronized void draw(double fraction, double seconds) {
    if (!closed) {
      terminal.print(ERASE_LINE + label + " " + bar(fraction, seconds));
      shown = true;
    }
  }

  /** The bar for work that has taken some seconds so far, with the time left at the same pace. */
  static String bar(double fraction, double seconds) {
    int filled = (int) (fraction * WIDTH);
    String bar =
        "[" + "#".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + (int) (fraction * 100) + "%";
    if (fraction == 0) {
      return bar;
    }
    long left = (long) Math.ceil(seconds * (1 - fraction) / fraction);
    String time =
        left < 60
            ? left + " s"
            : left < 3600
                ? left / 60 + " min " + left % 60 + " s"
                : left / 3600 + " h " + left / 60 % 60 + " min";
    return bar + ", " + time + " left";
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
