package dev.chiaro.internal.testing.driver;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToLongFunction;

/** Java code as native functions, which take and give numbers alone. */
@SuppressWarnings("restricted")
final class Upcalls {
  static final int FAILURE = 999;

  final Arena arena = Arena.ofAuto();
  final Map<String, MemorySegment> functions = new HashMap<>();

  /** What the functions have thrown. An exception that left an upcall would end the process. */
  final List<Throwable> misuses = new CopyOnWriteArrayList<>();

  /** A signature has {@code i} for 32 bits, {@code p} for 64 and {@code b} for 8. */
  void define(String name, String signature, ToLongFunction<long[]> body) {
    FunctionDescriptor descriptor =
        FunctionDescriptor.of(
            name.equals("optixGetErrorName") ? JAVA_LONG : JAVA_INT,
            signature
                .chars()
                .mapToObj(
                    letter -> letter == 'i' ? JAVA_INT : letter == 'b' ? JAVA_BYTE : JAVA_LONG)
                .toArray(MemoryLayout[]::new));
    ToLongFunction<Object> guarded =
        arguments -> {
          try {
            return body.applyAsLong((long[]) arguments);
          } catch (RuntimeException | AssertionError misuse) {
            misuses.add(new AssertionError(name + ": " + misuse, misuse));
            return FAILURE;
          }
        };
    try {
      MethodHandle handle =
          MethodHandles.lookup()
              .findVirtual(
                  ToLongFunction.class,
                  "applyAsLong",
                  MethodType.methodType(long.class, Object.class))
              .bindTo(guarded)
              .asCollector(long[].class, signature.length());
      functions.put(
          name,
          Linker.nativeLinker()
              .upcallStub(
                  MethodHandles.explicitCastArguments(handle, descriptor.toMethodType()),
                  descriptor,
                  arena));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  static MemorySegment at(long address) {
    assertNotEquals(0, address, "a null pointer");
    return MemorySegment.ofAddress(address).reinterpret(Integer.MAX_VALUE);
  }

  static String text(long address) {
    return at(address).getString(0);
  }

  static long put(long address, long value) {
    at(address).set(JAVA_LONG, 0, value);
    return 0;
  }
}
