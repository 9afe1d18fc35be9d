package dev.chiaro.internal.cli;

import dev.chiaro.internal.batched.WideBackend;
import dev.chiaro.internal.ir.exec.Backend;
import dev.chiaro.internal.optix.GpuBackend;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.runtime.scalar.ScalarBackend;

/** The back ends that the commands offer. */
public enum BackendKind {
  WIDE,
  SCALAR,
  CUDA,
  OPTIX;

  public Backend create() {
    return switch (this) {
      case WIDE -> new WideBackend();
      case SCALAR -> new ScalarBackend();
      case CUDA -> GpuBackend.of(Api.CUDA);
      case OPTIX -> GpuBackend.of(Api.OPTIX);
    };
  }
}
