package dev.chiaro.internal.x86.run;

import java.io.File;

/** {@link NativeCalls} by way of the library that is built from {@code calls.c}. */
@SuppressWarnings("restricted") // The provider has checked that native access is enabled.
final class JniCalls {
  /** The property that names the library. The launchers set it. */
  static final String LIBRARY = "chiaro.calls";

  static {
    System.load(new File(System.getProperty(LIBRARY)).getAbsolutePath());
  }

  private JniCalls() {}

  static native long find(String name);

  static native long call(long function, long a, long b, long c, long d, long e, long f);
}
