package dev.chiaro.internal.cli.preview;

import dev.chiaro.Report;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.runtime.FileAccess;
import dev.chiaro.internal.runtime.JournalPrinter;
import dev.chiaro.internal.runtime.service.Journal;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;

/** The first of the texts that shaders report while one picture is drawn. Safe on many threads. */
final class Messages {
  private static final int MOST = 20;
  private static final int LONGEST = 2000;

  private final Set<String> texts = new LinkedHashSet<>();

  private final FileAccess files;

  Messages(FileAccess files) {
    this.files = files;
  }

  synchronized void add(Journal.Entry entry) {
    if (entry.kind() != Report.Kind.FILE) {
      show(entry.kind(), entry.text());
      return;
    }
    try {
      files.append(entry.file(), entry.text());
    } catch (IOException e) {
      show(Report.Kind.ERROR, JournalPrinter.refusal(entry, e));
    }
  }

  private void show(Report.Kind kind, String bytes) {
    if (texts.size() < (kind == Report.Kind.PRINT ? MOST / 2 : MOST)) {
      String text = ByteStrings.decode(bytes);
      String prefix = kind == Report.Kind.PRINT ? "" : kind.name().toLowerCase(Locale.ROOT) + ": ";
      texts.add(prefix + text.substring(0, Math.min(text.length(), LONGEST)).stripTrailing());
    }
  }

  synchronized String text() {
    return String.join("\n", texts);
  }
}
