package dev.chiaro;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.runtime.ShadingOptions;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/**
 * Does with reports what OSL's users expect. It prints text, appends what {@code fprintf} gives to
 * the files that the system {@linkplain ShadingSystem.Builder#allowWrites allows}, and drops the
 * errors and warnings that repeat. Any number of threads may share one.
 */
public final class ReportPrinter implements Consumer<Report> {
  private static final int REMEMBERED = 25;

  private final ShadingOptions options;
  private final PrintStream out;
  private final Consumer<Report> complaints;
  private final Deque<ByteString> recentErrors = new ArrayDeque<>();
  private final Deque<ByteString> recentWarnings = new ArrayDeque<>();
  private int warningsLeft;

  ReportPrinter(ShadingOptions options, PrintStream out, Consumer<Report> complaints) {
    this.options = options;
    this.out = out;
    this.complaints = complaints;
    warningsLeft = options.maxWarnings();
  }

  @Override
  public synchronized void accept(Report report) {
    switch (report.kind()) {
      case PRINT -> out.writeBytes(report.bytes());
      case ERROR -> complain(report, recentErrors);
      case WARNING -> {
        if (warningsLeft > 0) {
          warningsLeft--;
          complain(report, recentWarnings);
        }
      }
      case FILE -> {
        try {
          options.files().append(report.file(), report.text);
        } catch (IOException e) {
          ByteString text =
              ByteString.concat(
                  "fprintf cannot write \"", report.file, "\": ", String.valueOf(e.getMessage()));
          complain(
              new Report(report.point(), Report.Kind.ERROR, ByteString.EMPTY, text), recentErrors);
        }
      }
    }
  }

  /** Whether it has met an error. */
  public synchronized boolean sawError() {
    return !recentErrors.isEmpty();
  }

  private void complain(Report report, Deque<ByteString> recent) {
    if (options.errorRepeats() || !recent.contains(report.text)) {
      if (recent.size() == REMEMBERED) {
        recent.removeFirst();
      }
      recent.addLast(report.text);
      complaints.accept(report);
    }
  }
}
