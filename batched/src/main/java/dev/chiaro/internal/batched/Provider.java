package dev.chiaro.internal.batched;

import static dev.chiaro.internal.batched.kernel.Tier.LOOPS;
import static dev.chiaro.internal.batched.kernel.Tier.byDefault;

import dev.chiaro.Tier;
import dev.chiaro.internal.ir.exec.Backend;
import dev.chiaro.internal.runtime.WideProvider;

/** Offers the wide back end to the embedding API. */
public final class Provider implements WideProvider {
  @Override
  public Backend backend() {
    return new WideBackend();
  }

  @Override
  public Tier tier() {
    return byDefault() != LOOPS && VectorModule.isAvailable() ? Tier.VECTORS : Tier.LOOPS;
  }
}
