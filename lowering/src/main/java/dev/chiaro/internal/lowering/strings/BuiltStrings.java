package dev.chiaro.internal.lowering.strings;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.Strings;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * The strings that one thread's shaders, or the folding of one group, have computed, within a
 * {@link Quota}. Their ids last until {@link #trim}, or until this object is dropped.
 */
public final class BuiltStrings {
  /** Strings that recur from batch to batch are worth keeping up to this size. */
  private static final int KEPT_BYTES = 1 << 20;

  private final Quota quota = new Quota("strings");
  private final Map<ByteString, Integer> ids = new HashMap<>();
  private int epoch;
  private boolean watched;

  /** Throws unless a string of that length may be built. */
  public void require(long length) {
    quota.require(length);
  }

  /** The id of the text in UTF-8. */
  public int intern(String text) {
    return intern(ByteString.of(text));
  }

  public int intern(ByteString string) {
    Integer id = ids.get(string);
    if (id == null) {
      quota.spend(string.length() + Quota.OVERHEAD);
      if (!watched) {
        watched = true;
        Set<ByteString> borrowed = ids.keySet();
        Strings.CLEANER.register(this, () -> Strings.giveBack(borrowed));
      }
      id = Strings.borrow(string);
      ids.put(string, id);
    }
    return id;
  }

  /** Changes whenever ids may have come to mean other strings. */
  public int epoch() {
    return epoch;
  }

  /** Says that no value refers to the strings any more. */
  public void trim() {
    if (quota.used() > KEPT_BYTES) {
      epoch++;
      Strings.giveBack(ids.keySet());
      ids.clear();
      quota.reset();
    }
  }
}
