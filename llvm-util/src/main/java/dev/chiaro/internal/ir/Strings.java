package dev.chiaro.internal.ir;

import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The process's interned strings, so that a string value is an int and equality is one compare. The
 * empty string is 0. Other ids depend on history and must never reach output.
 *
 * <p>An id is only borrowed, and is used again once every borrower has given it back. Running code
 * gives back what it built between batches. A {@link Constant} holds a {@link Pin}, so compiled
 * code must keep its module reachable.
 */
public final class Strings {
  /** Borrows an id for as long as it is reachable. A string has one pin at a time. */
  public static final class Pin {
    private final int id;

    private Pin(int id) {
      this.id = id;
    }

    public int id() {
      return id;
    }
  }

  private static final class Entry implements Runnable {
    final String text;
    final int id;
    volatile @Nullable WeakReference<Pin> pin;
    int borrowers;

    Entry(String text, int id) {
      this.text = text;
      this.id = id;
    }

    /** Called when a pin has become unreachable. */
    @Override
    public void run() {
      giveBack(List.of(text));
    }
  }

  /** Gives back the strings of whatever was dropped while it held them. */
  public static final Cleaner CLEANER = Cleaner.create();

  private static final ConcurrentHashMap<String, Entry> ENTRIES = new ConcurrentHashMap<>();
  private static final BitSet TAKEN = new BitSet();
  private static volatile @Nullable String[] texts = new String[256];
  private static int firstFree;

  static {
    var _ = borrow("");
  }

  private Strings() {}

  public static Pin pin(String text) {
    Pin known = pinOf(ENTRIES.get(text));
    return known != null ? known : newPin(text);
  }

  private static @Nullable Pin pinOf(@Nullable Entry entry) {
    WeakReference<Pin> pin = entry == null ? null : entry.pin;
    return pin == null ? null : pin.get();
  }

  private static synchronized Pin newPin(String text) {
    Entry entry = entry(text);
    Pin pin = pinOf(entry);
    if (pin == null) {
      pin = new Pin(entry.id);
      entry.borrowers++;
      entry.pin = new WeakReference<>(pin);
      CLEANER.register(pin, entry);
    }
    return pin;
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
      if (--entry.borrowers == 0) {
        ENTRIES.remove(text);
        put(entry.id, null);
        TAKEN.clear(entry.id);
        firstFree = Math.min(firstFree, entry.id);
      }
    }
  }

  /** How many strings have ids. */
  public static int count() {
    return ENTRIES.size();
  }

  private static Entry entry(String text) {
    Entry entry = ENTRIES.get(text);
    if (entry == null) {
      firstFree = TAKEN.nextClearBit(firstFree);
      TAKEN.set(firstFree);
      entry = new Entry(text, firstFree);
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
