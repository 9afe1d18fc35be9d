package dev.chiaro.internal.capi.boundary;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The objects that C holds. No number is used twice, so a released handle is never mistaken. */
public final class HeldObjects {
  private static final Map<Long, Object> HELD = new ConcurrentHashMap<>();
  private static final AtomicLong LAST = new AtomicLong();

  private HeldObjects() {}

  static long add(Object object) {
    long handle = LAST.addAndGet(Codec.WORD);
    HELD.put(handle, object);
    return handle;
  }

  static @Nullable Object find(long handle) {
    return HELD.get(handle);
  }

  public static void release(long handle) {
    HELD.remove(handle);
  }
}
