package dev.chiaro.internal.passes.transform;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map whose entries are removed when the region that put them ends. */
final class ScopedMap<K, V> {
  private final Map<K, V> entries = new HashMap<>();
  private final List<K> keys = new ArrayList<>();

  @Nullable V get(K key) {
    return entries.get(key);
  }

  /** An older entry for the key is gone for good, also after this one is removed. */
  void put(K key, V value) {
    entries.put(key, value);
    keys.add(key);
  }

  int mark() {
    return keys.size();
  }

  void removeSince(int mark) {
    while (keys.size() > mark) {
      entries.remove(keys.removeLast());
    }
  }
}
