package dev.chiaro.internal.cli.preview;

import dev.chiaro.Report;
import dev.chiaro.ReportPrinter;
import dev.chiaro.ShadingSystem;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/** The first of the texts that shaders report while one picture is drawn. Safe on many threads. */
final class ShownReports implements Consumer<Report> {
  private static final int MOST = 20;
  private static final int LONGEST = 2000;

  private final Set<String> errors = new LinkedHashSet<>();
  private final Set<String> messages = new LinkedHashSet<>();
  private final ReportPrinter files;

  ShownReports(ShadingSystem system) {
    files = system.newPrinter(System.out, this::show);
  }

  @Override
  public void accept(Report report) {
    if (report.kind() == Report.Kind.FILE) {
      files.accept(report);
    } else {
      show(report);
    }
  }

  private synchronized void show(Report report) {
    Report.Kind kind = report.kind();
    Set<String> texts = kind == Report.Kind.ERROR ? errors : messages;
    if (texts.size() < (kind == Report.Kind.PRINT ? MOST / 2 : MOST)) {
      String text = report.text();
      String prefix = kind == Report.Kind.PRINT ? "" : kind.name().toLowerCase(Locale.ROOT) + ": ";
      texts.add(prefix + text.substring(0, Math.min(text.length(), LONGEST)).stripTrailing());
    }
  }

  synchronized String errors() {
    return String.join("\n", errors);
  }

  /** The warnings, and what was printed. */
  synchronized String messages() {
    return String.join("\n", messages);
  }
}
