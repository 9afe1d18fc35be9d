package dev.chiaro.internal.runtime.backend;

import dev.chiaro.Backend;
import dev.chiaro.Tier;
import dev.chiaro.internal.ir.exec.Engine;

/** What a back end's module offers. Its class is called {@code Provider}. */
public interface BackendProvider {
  /** A back end, and how it runs hot code in this process. */
  record Offer(Engine backend, Tier tier) {}

  /** Throws a {@link BackendUnavailable} if another should take its place. */
  Offer open(Backend kind);
}
