package dev.chiaro.internal.x86.run;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;

/**
 * Calls C functions whose arguments and result are whole words. A host's JVM does that through FFM,
 * which needs no library of ours. The commands bring one, because a JVM that has just started takes
 * a tenth of a cold run to make its first FFM handle.
 *
 * <p>No call is a critical one, so the collector never waits for a shader.
 */
final class NativeCalls {
  private static final boolean HAS_LIBRARY = System.getProperty(JniCalls.LIBRARY) != null;

  private NativeCalls() {}

  /** A function of the C library. */
  static MemorySegment find(String name) {
    return HAS_LIBRARY ? MemorySegment.ofAddress(JniCalls.find(name)) : Downcalls.find(name);
  }

  static long call(MemorySegment function, long a, long b, long c) {
    return call(function, a, b, c, 0, 0, 0);
  }

  static long call(MemorySegment function, long a, long b, long c, long d, long e, long f) {
    try {
      return HAS_LIBRARY
          ? JniCalls.call(function.address(), a, b, c, d, e, f)
          : Downcalls.call(function, a, b, c, d, e, f);
    } finally {
      Reference.reachabilityFence(function);
    }
  }
}
