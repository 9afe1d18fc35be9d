package dev.chiaro.internal.frontend.lower.service;

import dev.chiaro.internal.ir.Strings;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The strings that one thread's shaders have computed, within a {@link Quota}. */
public final class BuiltStrings {
  /** Strings that recur from batch to batch are worth keeping up to this size. */
  private static final int KEPT_BYTES = 1 << 20;

  private final boolean borrows;
  private final Quota quota = new Quota("strings");
  private final Map<String, Integer> ids = new HashMap<>();
  private final List<Runnable> caches = new ArrayList<>();
  private boolean watched;

  private BuiltStrings(boolean borrows) {
    this.borrows = borrows;
  }

  /** For constant folding, whose results last for good. */
  public static BuiltStrings ofConstants() {
    return new BuiltStrings(false);
  }

  /** For running code, whose results last until {@link #trim} or until this object is dropped. */
  public static BuiltStrings ofRunningCode() {
    return new BuiltStrings(true);
  }

  /** Throws unless a string of that length may be built. */
  public void require(long length) {
    quota.require(length);
  }

  public int intern(String text) {
    Integer id = ids.get(text);
    if (id == null) {
      quota.spend(text.length() + Quota.OVERHEAD);
      if (borrows && !watched) {
        watched = true;
        Dropped.watch(this, ids);
      }
      id = borrows ? Strings.borrow(text) : Strings.intern(text);
      ids.put(text, id);
    }
    return id;
  }

  /** Registers how to empty a cache that is keyed by the ids of strings. */
  public void beforeReuse(Runnable clear) {
    if (borrows) {
      caches.add(clear);
    }
  }

  /** Says that no value refers to the strings any more. */
  public void trim() {
    if (borrows && quota.used() > KEPT_BYTES) {
      caches.forEach(Runnable::run);
      Strings.giveBack(ids.keySet());
      ids.clear();
      quota.reset();
    }
  }

  /** A class of its own, so that its thread starts only for shaders that build strings. */
  private static final class Dropped {
    private static final Cleaner CLEANER = Cleaner.create();

    static void watch(BuiltStrings owner, Map<String, Integer> ids) {
      CLEANER.register(owner, () -> Strings.giveBack(ids.keySet()));
    }
  }
}
