package dev.chiaro.internal.runtime.service;

import dev.chiaro.Report;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.lowering.strings.Quota;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What the points of one batch printed. A wide back end interleaves them; reading sorts them. */
public final class Journal {
  /**
   * One call's output.
   *
   * @param file the file to append to, for that kind; otherwise empty
   */
  public record Entry(int point, Report.Kind kind, ByteString file, ByteString text) {}

  private final Quota quota = new Quota("printed texts");
  private final List<Entry> entries = new ArrayList<>();

  private long warningsLeft = Long.MAX_VALUE;

  Journal() {}

  /** Lets warnings be dropped once so many have been drained. */
  public void limitWarnings(int most) {
    warningsLeft = most;
  }

  boolean takesWarnings() {
    return warningsLeft > 0;
  }

  void add(Entry entry) {
    quota.spend(Quota.OVERHEAD + entry.text.length());
    entries.add(entry);
  }

  public void add(int point, Report.Kind kind, ByteString text) {
    add(new Entry(point, kind, ByteString.EMPTY, text));
  }

  /** Removes the entries, and returns them as if the points had run one after another. */
  public List<Entry> drain() {
    if (entries.isEmpty()) {
      return List.of();
    }
    entries.sort(Comparator.comparingInt(Entry::point));
    List<Entry> sorted = List.copyOf(entries);
    for (Entry entry : sorted) {
      warningsLeft -= entry.kind == Report.Kind.WARNING ? 1 : 0;
    }
    entries.clear();
    quota.reset();
    return sorted;
  }
}
