package dev.chiaro.internal.x86.run;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * Calls C functions whose arguments and result are whole words. All go through one handle, because
 * making a handle takes tens of milliseconds in a JVM that has just started.
 *
 * <p>No call is a critical one, so the collector never waits for a shader.
 */
@SuppressWarnings("restricted") // The provider has checked that native access is enabled.
final class NativeCalls {
  private static final MethodHandle CALL =
      java.lang.foreign.Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

  private NativeCalls() {}

  static MemorySegment find(String name) {
    return java.lang.foreign.Linker.nativeLinker().defaultLookup().findOrThrow(name);
  }

  static long call(MemorySegment function, long a, long b, long c) {
    return call(function, a, b, c, 0, 0, 0);
  }

  static long call(MemorySegment function, long a, long b, long c, long d, long e, long f) {
    try {
      return (long) CALL.invokeExact(function, a, b, c, d, e, f);
    } catch (RuntimeException | Error failure) {
      throw failure;
    } catch (Throwable impossible) {
      throw new LinkageError("a C function threw", impossible);
    }
  }
}
