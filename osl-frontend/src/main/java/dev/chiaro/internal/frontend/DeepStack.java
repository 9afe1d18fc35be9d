package dev.chiaro.internal.frontend;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** The one way to a stack that is enough for the limits on nesting, whatever the caller's own. */
public final class DeepStack {
  /** The compiler and the back ends recurse as deeply as a shader nests. Unused pages are free. */
  private static final long BYTES = 1L << 30;

  private static final class DeepThread extends Thread {
    DeepThread(Runnable work, String name) {
      super(null, work, name, BYTES);
    }
  }

  /** Loaded on first need. A command already runs on a deep stack, so it never loads this. */
  private static final class Helpers {
    static final Executor THREADS =
        Executors.newCachedThreadPool(work -> newThread("chiaro-deep-stack", work));
  }

  private DeepStack() {}

  /** A daemon thread with such a stack, which has not started. */
  public static Thread newThread(String name, Runnable work) {
    Thread thread = new DeepThread(work, name);
    thread.setDaemon(true);
    return thread;
  }

  /**
   * Does work on this thread if it has such a stack, and else on a helper. It waits for the work
   * even if interrupted, and throws what it throws.
   */
  public static <T> T call(Supplier<T> work) {
    return Thread.currentThread() instanceof DeepThread
        ? work.get()
        : join(CompletableFuture.supplyAsync(work, Helpers.THREADS));
  }

  /** Does tasks on up to so many threads, and throws what the first in the list to fail throws. */
  public static <T> List<T> callAll(List<Supplier<T>> tasks, int threads) {
    try (ExecutorService pool =
        Executors.newFixedThreadPool(threads, work -> newThread("chiaro-compile", work))) {
      List<CompletableFuture<T>> futures =
          tasks.stream().map(task -> CompletableFuture.supplyAsync(task, pool)).toList();
      return futures.stream().map(DeepStack::join).toList();
    }
  }

  private static <T> T join(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      switch (e.getCause()) {
        case RuntimeException cause -> throw cause;
        case Error cause -> throw cause;
        case null, default -> throw e;
      }
    }
  }
}
