package dev.chiaro.internal.optix;

import dev.chiaro.Tier;
import dev.chiaro.internal.ir.exec.Backend;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.runtime.GpuProvider;

/** Offers the GPU back ends to the embedding API. */
public final class Provider implements GpuProvider {
  @Override
  public Backend backend(boolean throughOptix) {
    return GpuBackend.of(throughOptix ? Api.OPTIX : Api.CUDA);
  }

  @Override
  public Tier tier() {
    return Devices.chosen().tier();
  }
}
