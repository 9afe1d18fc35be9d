package dev.chiaro.internal.runtime.group;

import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.DiagnosticException;

/** Turns messages that hold byte strings into errors. */
final class Problems {
  private Problems() {}

  static DiagnosticException error(String bytes) {
    return new DiagnosticException(ByteStrings.decode(bytes));
  }
}
