package dev.chiaro.internal.optix;

import dev.chiaro.Backend;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.runtime.backend.BackendProvider;

/**
 * Offers the GPU back ends. Opening one throws a {@code DiagnosticException} if there is no GPU.
 */
public final class Provider implements BackendProvider {
  @Override
  public Offer open(Backend kind) {
    GpuBackend backend = GpuBackend.of(kind == Backend.OPTIX ? Api.OPTIX : Api.CUDA);
    return new Offer(backend, backend.device().traits().tier());
  }
}
