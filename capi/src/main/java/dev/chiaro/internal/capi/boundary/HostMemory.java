package dev.chiaro.internal.capi.boundary;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The process's memory, by address. It is read through buffers, as a segment's accessors are only
 * quick under the optimizing JIT, which libchiaro turns off.
 */
@SuppressWarnings("restricted")
public final class HostMemory {
  private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  /** A window starts at a multiple of this, and goes on so far that a whole value lies in it. */
  private static final int STEP = 1 << 30;

  private record Window(long start, ByteBuffer bytes) {}

  /** By their starts. Threads may race to fill a slot, as the windows do not change. */
  private static final @Nullable Window[] WINDOWS = new Window[64];

  private HostMemory() {}

  public static ByteBuffer buffer(long address, int size) {
    return ALL.asSlice(address, size).asByteBuffer().order(ByteOrder.nativeOrder());
  }

  private static ByteBuffer around(long address) {
    int slot = (int) (address / STEP % WINDOWS.length);
    long start = address - offset(address);
    Window window = WINDOWS[slot];
    if (window == null || window.start != start) {
      window = new Window(start, buffer(start, STEP + STEP / 2));
      WINDOWS[slot] = window;
    }
    return window.bytes;
  }

  private static int offset(long address) {
    return (int) (address & (STEP - 1));
  }

  static byte oneByte(long address) {
    return around(address).get(offset(address));
  }

  static int integer(long address) {
    return around(address).getInt(offset(address));
  }

  static long word(long address) {
    return around(address).getLong(offset(address));
  }

  static byte[] bytes(long address, int count) {
    byte[] bytes = new byte[count];
    around(address).get(offset(address), bytes);
    return bytes;
  }

  /** The bytes up to the first zero. */
  static byte[] text(long address) {
    ByteBuffer window = around(address);
    int length = 0;
    while (window.get(offset(address) + length) != 0) {
      length++;
    }
    return bytes(address, length);
  }
}
