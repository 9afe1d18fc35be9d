package dev.chiaro.internal.ir;

import dev.chiaro.internal.bytes.ByteString;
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
    final ByteString bytes;
    final int id;
    volatile @Nullable WeakReference<Pin> pin;
    int borrowers;

    Entry(ByteString bytes, int id) {
      this.bytes = bytes;
      this.id = id;
    }

    /** Called when a pin has become unreachable. */
    @Override
    public void run() {
      giveBack(List.of(bytes));
    }
  }

  /** Gives back the strings of whatever was dropped while it held them. */
  public static final Cleaner CLEANER = Cleaner.create();

  private static final ConcurrentHashMap<ByteString, Entry> ENTRIES = new ConcurrentHashMap<>();
  private static final BitSet TAKEN = new BitSet();
  private static volatile @Nullable ByteString[] byId = new ByteString[256];
  private static int firstFree;

  static {
    var _ = borrow(ByteString.EMPTY);
  }

  private Strings() {}

  public static Pin pin(ByteString bytes) {
    Pin known = pinOf(ENTRIES.get(bytes));
    return known != null ? known : newPin(bytes);
  }

  private static @Nullable Pin pinOf(@Nullable Entry entry) {
    WeakReference<Pin> pin = entry == null ? null : entry.pin;
    return pin == null ? null : pin.get();
  }

  private static synchronized Pin newPin(ByteString bytes) {
    Entry entry = entry(bytes);
    Pin pin = pinOf(entry);
    if (pin == null) {
      pin = new Pin(entry.id);
      entry.borrowers++;
      entry.pin = new WeakReference<>(pin);
      CLEANER.register(pin, entry);
    }
    return pin;
  }

  public static ByteString get(int id) {
    return Objects.requireNonNull(byId[id]);
  }

  /** Returns an id that is good until the matching {@link #giveBack}. */
  public static synchronized int borrow(ByteString bytes) {
    Entry entry = entry(bytes);
    entry.borrowers++;
    return entry.id;
  }

  public static synchronized void giveBack(Iterable<ByteString> borrowed) {
    for (ByteString bytes : borrowed) {
      Entry entry = entry(bytes);
      if (--entry.borrowers == 0) {
        ENTRIES.remove(bytes);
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

  private static Entry entry(ByteString bytes) {
    Entry entry = ENTRIES.get(bytes);
    if (entry == null) {
      firstFree = TAKEN.nextClearBit(firstFree);
      TAKEN.set(firstFree);
      entry = new Entry(bytes, firstFree);
      put(entry.id, bytes);
      ENTRIES.put(bytes, entry);
    }
    return entry;
  }

  private static void put(int id, @Nullable ByteString bytes) {
    @Nullable ByteString[] table = id < byId.length ? byId : Arrays.copyOf(byId, 2 * id);
    table[id] = bytes;
    byId = table;
  }
}
