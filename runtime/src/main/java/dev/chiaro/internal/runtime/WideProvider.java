package dev.chiaro.internal.runtime;

import dev.chiaro.Tier;
import dev.chiaro.internal.ir.exec.Backend;

/** The wide back end, which lies in a later module and is found with a service loader. */
public interface WideProvider {
  Backend backend();

  /** How that back end runs hot code in this process. */
  Tier tier();
}
