package dev.chiaro.internal.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.runtime.service.Journal.Entry;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;

/** Replays journal entries to streams and files, and drops errors and warnings that repeat. */
public final class JournalPrinter {
  private static final int REMEMBERED = 25;

  private final PrintStream out;
  private final PrintStream err;
  private final boolean repeats;
  private final FileAccess files;
  private final Deque<String> recentErrors = new ArrayDeque<>();
  private final Deque<String> recentWarnings = new ArrayDeque<>();
  private int warningsLeft;

  public JournalPrinter(PrintStream out, PrintStream err, ShadingOptions options) {
    this.out = out;
    this.err = err;
    repeats = options.errorRepeats();
    files = options.files();
    warningsLeft = options.maxWarnings();
  }

  public void print(Entry entry) {
    switch (entry.kind()) {
      case PRINT -> out.writeBytes(entry.text().getBytes(ISO_8859_1));
      case ERROR -> complain("ERROR: ", entry.text(), recentErrors);
      case WARNING -> {
        if (warningsLeft > 0) {
          warningsLeft--;
          complain("WARNING: ", entry.text(), recentWarnings);
        }
      }
      case FILE -> {
        try {
          files.append(entry.file(), entry.text());
        } catch (IOException e) {
          complain("ERROR: ", refusal(entry, e), recentErrors);
        }
      }
    }
  }

  /** The text of the error for an {@code fprintf} that failed, as a byte string. */
  public static String refusal(Entry entry, IOException cause) {
    return "fprintf cannot write \""
        + entry.file()
        + "\": "
        + ByteStrings.encode(String.valueOf(cause.getMessage()));
  }

  public boolean sawError() {
    return !recentErrors.isEmpty();
  }

  private void complain(String severity, String text, Deque<String> recent) {
    if (repeats || !recent.contains(text)) {
      if (recent.size() == REMEMBERED) {
        recent.removeFirst();
      }
      recent.addLast(text);
      err.writeBytes((severity + text + "\n").getBytes(ISO_8859_1));
    }
  }
}
