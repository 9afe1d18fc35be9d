package dev.chiaro.internal.runtime.backend;

import dev.chiaro.Tier;

/** What a back end's module offers. Its class is called {@code Provider}. */
public interface BackendProvider {
  /** A back end, and how it runs hot code in this process. */
  record Offer(dev.chiaro.internal.ir.exec.Backend backend, Tier tier) {}

  /** Throws a {@link BackendUnavailable} if another should take its place. */
  Offer open(dev.chiaro.Backend kind);
}
