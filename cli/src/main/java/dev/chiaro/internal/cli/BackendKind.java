package dev.chiaro.internal.cli;

import dev.chiaro.internal.ir.exec.Backend;
import dev.chiaro.internal.ir.exec.Interpreter;

/** The back ends that the commands offer. */
public enum BackendKind {
  WIDE,
  SCALAR;

  public Backend create() {
    return switch (this) {
      case WIDE -> new Interpreter();
      case SCALAR -> new Interpreter();
    };
  }
}
