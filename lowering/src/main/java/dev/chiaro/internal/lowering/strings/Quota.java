package dev.chiaro.internal.lowering.strings;

import dev.chiaro.internal.frontend.diag.DiagnosticException;

/** Counts the memory that running shaders take for one purpose, and stops them at the limit. */
public final class Quota {
  public static final int MEBIBYTES = 64;
  public static final int BYTES = MEBIBYTES << 20;

  /** What a small object and its place in a collection are taken to cost. */
  public static final int OVERHEAD = 128;

  private final String what;
  private long used;

  /** {@code what} is a plural, such as "closures". */
  public Quota(String what) {
    this.what = what;
  }

  /** Throws a {@link DiagnosticException} unless so many more bytes would fit. */
  public void require(long bytes) {
    if (used + bytes > BYTES) {
      throw new DiagnosticException(
          "the shader's " + what + " take more than the limit of " + MEBIBYTES + " MiB");
    }
  }

  public void spend(long bytes) {
    require(bytes);
    used += bytes;
  }

  public long used() {
    return used;
  }

  public void reset() {
    used = 0;
  }
}
