package dev.chiaro.internal.cli;

import dev.chiaro.internal.runtime.backend.BackendChoice;

/** The back ends that the commands offer. */
public enum BackendKind {
  WIDE,
  SCALAR,
  VECTORS,
  BYTECODE,
  CUDA,
  OPTIX;

  public BackendChoice create() {
    return new BackendChoice(dev.chiaro.Backend.valueOf(name()));
  }
}
