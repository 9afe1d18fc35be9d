package dev.chiaro.internal.lowering.strings;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntSupplier;

/**
 * Remembers what was worked out from the ids of strings, for as long as those keep their meaning.
 */
public final class IdCache<K, V> {
  /** How many answers are remembered before all are forgotten. */
  private static final int MOST = 1 << 12;

  private final IntSupplier epoch;
  private final Function<K, V> work;
  private final Map<K, V> answers = new HashMap<>();
  private int seen;

  /** All is forgotten when {@code epoch} changes. */
  public IdCache(IntSupplier epoch, Function<K, V> work) {
    this.epoch = epoch;
    this.work = work;
  }

  public V get(K key) {
    if (seen != epoch.getAsInt() || answers.size() == MOST) {
      seen = epoch.getAsInt();
      answers.clear();
    }
    return answers.computeIfAbsent(key, work);
  }
}
