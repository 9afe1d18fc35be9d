package dev.chiaro.internal.ir;

import java.util.Arrays;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The process's interned strings, so that a string value is an int and equality is one compare. The
 * empty string is 0. Other ids depend on history and must never reach output.
 */
public final class Strings {
  private static final ConcurrentHashMap<String, Integer> IDS = new ConcurrentHashMap<>();
  private static volatile String[] texts = new String[256];

  static {
    add("");
  }

  private Strings() {}

  public static int intern(String text) {
    Integer id = IDS.get(text);
    return id != null ? id : add(text);
  }

  public static String text(int id) {
    return texts[id];
  }

  private static synchronized int add(String text) {
    Integer known = IDS.get(text);
    if (known != null) {
      return known;
    }
    int id = IDS.size();
    String[] table = id < texts.length ? texts : Arrays.copyOf(texts, 2 * id);
    table[id] = text;
    texts = table;
    IDS.put(text, id);
    return id;
  }
}
