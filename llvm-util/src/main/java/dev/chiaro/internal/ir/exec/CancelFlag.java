package dev.chiaro.internal.ir.exec;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;

/** Lets any thread stop the executors that share it. Every loop checks it on each turn. */
public final class CancelFlag {
  /** Something that keeps a copy of the flag, as machine code needs. */
  public interface Watcher {
    void cancelled();
  }

  private final Set<Watcher> watchers = Collections.newSetFromMap(new WeakHashMap<>());
  private volatile boolean cancelled;

  public synchronized void cancel() {
    cancelled = true;
    watchers.forEach(Watcher::cancelled);
  }

  /** Tells a watcher when this is cancelled, or now if it has been. It is held weakly. */
  public synchronized void watch(Watcher watcher) {
    watchers.add(watcher);
    if (cancelled) {
      watcher.cancelled();
    }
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
