package dev.chiaro.internal.cli.preview;

import dev.chiaro.Report;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;

/** The first of the texts that shaders report while one picture is drawn. Safe on many threads. */
final class Messages {
  private static final int MOST = 20;
  private static final int LONGEST = 2000;

  private final Set<String> texts = new LinkedHashSet<>();

  /** What {@code fprintf} writes is dropped: a preview changes no file. */
  synchronized void add(Report.Kind kind, String text) {
    if (kind != Report.Kind.FILE && texts.size() < (kind == Report.Kind.PRINT ? MOST / 2 : MOST)) {
      String prefix = kind == Report.Kind.PRINT ? "" : kind.name().toLowerCase(Locale.ROOT) + ": ";
      texts.add(prefix + text.substring(0, Math.min(text.length(), LONGEST)).stripTrailing());
    }
  }

  synchronized String text() {
    return String.join("\n", texts);
  }
}
