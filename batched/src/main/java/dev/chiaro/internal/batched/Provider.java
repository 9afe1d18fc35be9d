package dev.chiaro.internal.batched;

import dev.chiaro.Backend;
import dev.chiaro.internal.batched.kernel.KernelTier;
import dev.chiaro.internal.runtime.backend.BackendProvider;

/** Offers the wide back end that runs on any JVM. */
public final class Provider implements BackendProvider {
  @Override
  public Offer open(Backend kind) {
    boolean fuses = KernelTier.byDefault() != KernelTier.LOOPS && VectorModule.canBeLoaded();
    return new Offer(new WideBackend(), fuses ? dev.chiaro.Tier.VECTORS : dev.chiaro.Tier.LOOPS);
  }
}
