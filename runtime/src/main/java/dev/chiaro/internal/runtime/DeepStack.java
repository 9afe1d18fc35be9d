package dev.chiaro.internal.runtime;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Runs work on a stack that is enough for the limits on nesting, whatever the caller's own. */
public final class DeepStack {
  /** The compiler and the back ends recurse as deeply as a shader nests. Unused pages are free. */
  public static final long BYTES = 1L << 30;

  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("chiaro-deep-stack").daemon().stackSize(BYTES).factory());

  private DeepStack() {}

  /** Waits for the work even if interrupted, and throws what it throws. */
  public static <T> T call(Supplier<T> work) {
    try {
      return CompletableFuture.supplyAsync(work, THREADS).join();
    } catch (CompletionException e) {
      switch (e.getCause()) {
        case RuntimeException cause -> throw cause;
        case Error cause -> throw cause;
        case null, default -> throw e;
      }
    }
  }
}
