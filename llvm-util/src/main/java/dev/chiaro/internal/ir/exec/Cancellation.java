package dev.chiaro.internal.ir.exec;

import java.util.concurrent.CancellationException;

/** Lets any thread stop the executors that share it. Every loop checks it on each turn. */
public final class Cancellation {
  private volatile boolean cancelled;

  public void cancel() {
    cancelled = true;
  }

  public boolean isCancelled() {
    return cancelled;
  }

  public void check() {
    if (cancelled) {
      throw new CancellationException("shading was cancelled");
    }
  }
}
