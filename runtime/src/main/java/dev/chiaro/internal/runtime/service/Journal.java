package dev.chiaro.internal.runtime.service;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What the points of one batch printed. A wide back end interleaves them; reading sorts them. */
public final class Journal {
  /** Where an entry goes. */
  public enum Channel {
    PRINT,
    WARNING,
    ERROR,
    FILE
  }

  /**
   * One call's output.
   *
   * @param file the file to append to, on that channel; otherwise empty
   */
  public record Entry(int point, Channel channel, String file, String text) {}

  private final List<Entry> entries = new ArrayList<>();

  Journal() {}

  void add(Entry entry) {
    entries.add(entry);
  }

  void add(int point, Channel channel, String text) {
    add(new Entry(point, channel, "", text));
  }

  /** Removes the entries, and returns them as if the points had run one after another. */
  public List<Entry> drain() {
    if (entries.isEmpty()) {
      return List.of();
    }
    entries.sort(Comparator.comparingInt(Entry::point));
    List<Entry> sorted = List.copyOf(entries);
    entries.clear();
    return sorted;
  }
}
