package dev.chiaro.internal.ir;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The process's interned strings, so that a string value is an int and equality is one compare. The
 * empty string is 0. Other ids depend on history and must never reach output.
 *
 * <p>Constants are interned for good. What running code builds is only borrowed, and its id is used
 * again once every borrower has given it back.
 */
public final class Strings {
  private static final class Entry {
    final int id;
    volatile boolean permanent;
    int borrowers;

    Entry(int id) {
      this.id = id;
    }
  }

  private static final ConcurrentHashMap<String, Entry> ENTRIES = new ConcurrentHashMap<>();
  private static final Deque<Integer> FREE_IDS = new ArrayDeque<>();
  private static volatile @Nullable String[] texts = new String[256];

  static {
    keep("");
  }

  private Strings() {}

  public static int intern(String text) {
    Entry entry = ENTRIES.get(text);
    return entry != null && entry.permanent ? entry.id : keep(text);
  }

  public static String text(int id) {
    return Objects.requireNonNull(texts[id]);
  }

  /** Returns an id that is good until the matching {@link #giveBack}. */
  public static synchronized int borrow(String text) {
    Entry entry = entry(text);
    entry.borrowers++;
    return entry.id;
  }

  public static synchronized void giveBack(Iterable<String> borrowed) {
    for (String text : borrowed) {
      Entry entry = entry(text);
      if (--entry.borrowers == 0 && !entry.permanent) {
        ENTRIES.remove(text);
        put(entry.id, null);
        FREE_IDS.push(entry.id);
      }
    }
  }

  private static synchronized int keep(String text) {
    Entry entry = entry(text);
    entry.permanent = true;
    return entry.id;
  }

  private static Entry entry(String text) {
    Entry entry = ENTRIES.get(text);
    if (entry == null) {
      entry = new Entry(FREE_IDS.isEmpty() ? ENTRIES.size() : FREE_IDS.pop());
      put(entry.id, text);
      ENTRIES.put(text, entry);
    }
    return entry;
  }

  private static void put(int id, @Nullable String text) {
    @Nullable String[] table = id < texts.length ? texts : Arrays.copyOf(texts, 2 * id);
    table[id] = text;
    texts = table;
  }
}
